"""Couples that are written whole, in one cell or line: "salt & pepper"."""

import re
from collections.abc import Sequence

from host.errors import BadInput
from host.games.files.columns import nearly_all
from host.games.files.marks import unmarked
from host.players.clean_text import quoted

_SPACED = [
    re.compile(joint, re.IGNORECASE) for joint in (r" & ", r" \+ ", " and ", " / ", " [-–—] ", " ?<?[-=]> ?| = ")
]
_TIGHT = [re.compile(joint) for joint in (", ?", "/", "&", r"\+", ": ", " vs?\\.? ")]  # also found inside one item


def is_joined(text: str) -> bool:
    return any(joint.search(text) for joint in _SPACED)


def may_be_joined(text: str) -> bool:
    return any(joint.search(text) for joint in (*_SPACED, *_TIGHT))


def couples_in(cell: str) -> list[str]:
    """A cell may list several, on lines of their own or with commas between."""
    lines = unmarked([line.strip() for line in re.split("[\n;]", cell) if line.strip()])
    pieces = ([piece.strip() for piece in line.split(",") if piece.strip()] for line in lines)
    return [
        text
        for line, each in zip(lines, pieces, strict=True)
        for text in (each if all(map(is_joined, each)) else [line])
    ]


def usual_joints(texts: Sequence[str]) -> list[re.Pattern[str]]:
    return [joint for joint in _SPACED if nearly_all(joint.search, texts)]


def halves(text: str, usual: Sequence[re.Pattern[str]]) -> tuple[str, str]:
    """Of several joints in one couple, only that which the whole file uses can be trusted."""
    joints = [joint for joint in _SPACED if joint.search(text)] or [joint for joint in _TIGHT if joint.search(text)]
    if not joints:
        raise BadInput(f"{quoted(text)} is only half a couple. Write both, such as salt & pepper.")
    joints = [joint for joint in joints if joint in usual] if len(joints) > 1 else joints
    if len(joints) != 1 or len(parts := joints[0].split(text)) != 2:
        cure = "Leave only the two halves, or give each its own column."
        raise BadInput(f"{quoted(text)} could be divided in more than one place. {cure}")
    return parts[0], parts[1]
