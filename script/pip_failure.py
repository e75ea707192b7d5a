"""Why pip failed, in a sentence with the cure."""

import re

_CAUSES = {
    r"No space left|Disk quota exceeded|WinError 112\b": "The disk is full. Free 2 GB, and run this again.",
    r"Long Path support|WinError 206\b": "A path is too long for Windows. Move this folder nearer the drive's top.",
    r"Errno 13\b|WinError (5|32)\b": (
        "A file could not be written. Close any other copy of the game, and check that this folder is yours."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The package index's certificate was refused. Check the clock, and sign in to the network or use another."
    ),
    # pip reports an index that it cannot reach as one with no such package, so this comes before the next.
    r"Retry\(total=0\b|Max retries exceeded|(ReadTimeout|Protocol)Error:|incomplete-download": (
        "The package index could not be reached. Check the internet connection."
    ),
    r"No matching distribution|ResolutionImpossible": (
        "The package index has no fitting release of the package named above. "
        "If pip is set to use a mirror, try without it."
    ),
}
"""The first that matches pip's errors is the cause."""


def explain(errors: str) -> str:
    causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, errors))
    return next(causes, "pip's message above says why. To start afresh, delete the .venv folder.")
