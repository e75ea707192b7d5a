"""An item can be anything: "Does anyone have Dev's time out?" holds no command.

What follows the owner's name is the item, unless some of it is plainly the speaker's own: a hesitation, a correction,
an aside or another sentence. That is judged without the secret items, so that the reply cannot tell which exist. They
only settle which of them was named.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voice.grammar.awaited import Awaited
from voice.grammar.conventions import Conventions
from voice.grammar.reading import Piece, Reading, owned_items
from voice.grammar.rest import Rest
from voice.grammar.slots import item_text, name_distance
from voice.grammar.tokens import written_words
from voice.phonetics.matching import find_item, find_whole

_ANY_ITEM = "thing"
_NEAR_NAME = 0.2
_MOST_OWNERS = 2  # the first name may be that of a player who is spoken to


def with_whole_item(
    text: str,
    readings: list[Reading],
    read: Callable[[str], list[Reading]],
    awaited: Awaited,
    conventions: Conventions,
    typed: bool,
) -> list[Reading]:
    """`readings` of `text`, or in their place one that takes all after an owner's name as the item."""
    if len(readings) == 1 and _ends_in_a_plain_item(readings[0], text):
        return readings
    for cut in _after_owners(text, awaited):
        framed = read(f"{text[:cut]} {_ANY_ITEM}")
        frame = framed[-1] if framed else None
        if frame and frame.heard.slots.get("item") == _ANY_ITEM and "player" in frame.heard.slots and frame.heard.sure:
            rest = Rest(text, cut, awaited.names, conventions)
            whole = _whole(rest, frame, readings, owned_items(frame.heard.slots, awaited), typed)
            return [*framed[:-1], whole] if whole else readings
    return readings


def _ends_in_a_plain_item(reading: Reading, text: str) -> bool:
    """The usual case, which needs no second look."""
    item = reading.heard.slots.get("item")
    return item is not None and str(item).isalpha() and text.rstrip("?.").endswith(f"'s {item}") and _is_bare(reading)


def _is_bare(reading: Reading) -> bool:
    """Nothing was passed over."""
    gaps = zip(reading.fitted, reading.fitted[1:], strict=False)
    return reading.alone and not reading.partial and all(start - end <= 1 for (_, end), (start, _) in gaps)


def _after_owners(text: str, awaited: Awaited) -> list[int]:
    """The offsets at which a player's name ends in the sound of an s."""
    words, ends = written_words(text), []
    for at, word in enumerate(words[:-1]):
        if word.word.endswith("s") or text.startswith("'", word.end):
            said = [text[first.start : word.end] for first in words[max(0, at - 2) : at + 1]]
            if any(name_distance(each, *name) <= _NEAR_NAME for each in said for name in awaited.names.items()):
                ends.append(word.end + text.startswith("'", word.end))
        if len(ends) == _MOST_OWNERS:
            break
    return ends


def _whole(
    rest: Rest, frame: Reading, usual: list[Reading], secrets: Sequence[str] | None, typed: bool
) -> Reading | None:
    """`frame` is the reading of the sentence with any item. None leaves the `usual` readings as they are."""
    slot = rest.conventions.secret_item_slot
    agreeing = (r for r in usual if r.fixed_slots == frame.fixed_slots and r.heard.intent == frame.heard.intent)
    same = next((r for r in agreeing if "item" in r.heard.slots), None)
    named = ((find_whole(rest.text[start:end], secrets), (start, end)) for start, end in rest.spans() if secrets)
    secret, secret_span = next((pair for pair in named if pair[0]), (None, None))
    span = _item_span(rest, same, usual, typed) if frame.firm and frame.alone else None
    if span is None and secret and same and usual == [same]:  # what is said back to the table stays as it would be
        return replace(same, heard=replace(same.heard, slots={**same.heard.slots, slot: secret}), verbatim=True)
    if (span := span or secret_span) is None:
        return None
    item = item_text(rest.text[slice(*span)])
    slots = {**frame.heard.slots, "item": item}
    if secrets is not None:
        slots[slot] = secret or find_item(item, secrets) or (same.heard.slots.get(slot) if same else None)
    return replace(
        frame,
        heard=replace(frame.heard, slots=slots),
        end=len(rest.text),
        pieces=(*frame.pieces[:-1], Piece("item", "item", *span)),
        fitted=(*frame.fitted[:-1], span),
        verbatim=True,
    )


def _item_span(rest: Rest, same: Reading | None, usual: list[Reading], typed: bool) -> tuple[int, int] | None:
    """Where the item is, if that is plain. `same` is the one of the `usual` readings that differs only in its item."""
    if rest.quotation:
        return rest.quotation
    if not rest.is_one_thought:
        return None
    if not typed:  # a recogniser's punctuation is loose, and it writes whatever else was said in the room
        return rest.before_remarks if rest.is_a_title or (same is None and rest.is_question and rest.is_short) else None
    if not rest.is_question and same:
        return None
    return None if same and usual == [same] and rest.may_hold_a_filler else rest.before_remarks
