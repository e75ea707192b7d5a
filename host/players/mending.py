"""A table, and a sentence that gives or mends its names, make the next table. Nothing here speaks or keeps state."""

import re
from collections.abc import Collection
from dataclasses import replace

from host.players.clauses import PLAIN_LIST_NAMES
from host.players.cues import Cue
from host.players.heard_letters import closing_letters
from host.players.mend_terms import Doubt, Mend, Stage
from host.players.mentions import find_names
from host.players.misheard_seats import with_seats_restored
from host.players.reseating import Reseating
from host.players.roles import Wishes, wishes_in
from host.players.sentence import Word
from host.players.slips import without_slips

_MOST_MENTIONS = 30
_REQUEST = re.compile(r"\b(add|include|forg|missed|left o|you left|remove|delete|theres no|called|except)")
"""Of the cues that add and drop, those that are said to the host and hardly to anyone else."""
_REQUEST_WHILE_SEATING = re.compile(r"(what|how) about|^take$|^we dont have$")
"""These are said to the host while it is taking names, and may be talk afterwards."""
_ORDER_WORDS = frozenset({"order", "sitting", "goes", "seating"})
_YES = frozenset({"yes", "yeah", "yep", "yup", "correct"})


def mend(
    text: str,
    seated: tuple[str, ...],
    stage: Stage,
    *,
    spoken: bool,
    kept: Collection[str] = (),
    corrected: Collection[str] = (),
    doubt: tuple[Doubt, str] | None = None,
) -> Mend:
    """`kept` names were typed by their owners, and outlast a new list. `corrected` ones outlast being misheard in it.

    `doubt` is what the host has just asked.
    """
    if spoken:
        text = without_slips(text, seated)
        text = text if stage is Stage.SETTLED else with_seats_restored(text, seated)
    words = find_names(text, seated, spoken=spoken)
    wishes = wishes_in(words)
    del wishes.mentions[_MOST_MENTIONS:]
    # "Yes, thanks Alexa" must not seat anyone.
    agrees = stage is not Stage.GATHERING and bool(words) and words[0].key in _YES
    stage = Stage.SETTLED if agrees else stage
    # Whoever only gives the order has no quarrel with the names, however they are heard this time.
    sure = seated if any(word.key in _ORDER_WORDS for word in words) else corrected
    mended = Reseating(wishes, seated, stage, spoken, kept, sure if spoken else ()).carry_out(doubt)
    lost = spoken and stage is not Stage.SETTLED and not any(each.is_spelled for each in wishes.mentions)
    if lost and (letters := closing_letters(text)) and text not in (letters, f"Add {letters}"):
        # The words before the letters were too garbled to read, so the letters must find their own seat.
        adds = any(word.cue in (Cue.ADDS, Cue.LEFT_OUT) and _REQUEST.search(word.key) for word in words[:3])
        said = f"Add {letters}" if adds else letters
        alone = mend(said, seated, Stage.CHECKING, spoken=True, kept=kept, corrected=corrected, doubt=doubt)
        if alone.understood and (adds or len(alone.places) == len(seated)):
            return alone
    agrees = (agrees and not mended.objects) or Cue.KEEPS in wishes.cues
    return replace(mended, agrees=agrees, unmistakable=_is_unmistakable(mended, wishes, words, stage))


def _is_unmistakable(mended: Mend, wishes: Wishes, words: list[Word], stage: Stage) -> bool:
    """ "Jack's asleep" and "Where's Lucy?" may be mends, or may be talk. "It's Allie, not Ellie" cannot be talk."""
    if not mended.understood or Cue.OTHER in wishes.cues:
        return False
    renamed = any(place.was not in (None, place.name) for place in mended.places)
    spelled = any(each.is_spelled for each in wishes.mentions)
    requested = any(word.cue in (Cue.ADDS, Cue.DROPS, Cue.LEFT_OUT) and _REQUEST.search(word.key) for word in words)
    if stage is not Stage.SETTLED and not wishes.amid_talk:
        requested = requested or any(_REQUEST_WHILE_SEATING.search(word.key) for word in words)
    if renamed or spelled or requested or mended.restarts or mended.listed >= PLAIN_LIST_NAMES:
        return True
    about_playing = Cue.PLAYS in wishes.cues and bool(wishes.cues & {Cue.NOT, Cue.ALSO})
    corrects = mended.objects and bool(wishes.cues & {Cue.INSISTS, Cue.WRONG, Cue.ONLY})
    return not wishes.amid_talk and bool(about_playing or corrects or wishes.swaps or wishes.places)
