"""Model-written files, as people make them, in a text file each: `=== what it is`, the file, `--> what it gives`."""

import re
from pathlib import Path


def cases(name):
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    found = re.findall(r"^=== ([^\n]+)\n(.*?)^--> ([^\n]+)$", text, re.MULTILINE | re.DOTALL)
    return {title: (content.replace("⇥", "\t"), expected) for title, content, expected in found}
