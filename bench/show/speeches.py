"""What the host said in a game, cut into speeches by its own silences."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bench.paper_table.room import Room
from host.channels.stock import SENTENCE_END
from host.lines import Lines

BREAK_SECONDS = 1.0
"""A shorter silence does not end a speech."""
OPENING, TURNS, READING, FINALE = PARTS = ("opening", "between turns", "reading", "finale")

_LONGEST_PAUSE_SECONDS = 1.5  # no player answers within it
_INTO_A_LINE_SECONDS = 0.4  # past the breath before it


@dataclass(frozen=True)
class Speech:
    part: str
    start: float
    end: float
    text: str

    @property
    def seconds(self) -> float:
        return self.end - self.start


def speeches_in(room: Room) -> list[Speech]:
    spans: list[list[float]] = []
    for moment in room.device.sounded_at:
        if spans and moment - spans[-1][1] < BREAK_SECONDS:
            spans[-1][1] = moment
        else:
            spans.append([moment, moment])
    said = room.host_lines
    texts = (
        " ".join(line.text for line in said if start <= line.start + _INTO_A_LINE_SECONDS <= end)
        for start, end in spans
    )
    parts = zip(spans, texts, strict=True)
    return [Speech(_part(room, start, end, text), start, end, text) for (start, end), text in parts]


def longest_with_pauses(speeches: Sequence[Speech]) -> float:
    """Seconds for which the host kept the floor between turns, however often it paused."""
    longest, start, end = 0.0, 0.0, -math.inf
    for speech in (speech for speech in speeches if speech.part == TURNS):
        start, end = start if speech.start - end < _LONGEST_PAUSE_SECONDS else speech.start, speech.end
        longest = max(longest, end - start)
    return longest


def _part(room: Room, start: float, end: float, text: str) -> str:
    """The opening is the greeting and the deal's instructions. List words, decoys and leftover cards are reading."""
    first_turn = next(e["at"] for e in room.events if e["type"] == "listening" and e["expect"] in ("bid", "ask"))
    over = next((event["at"] for event in room.events if event["type"] == "game_over"), end)
    if not text or text.startswith(Lines()("couples.revealed", couples="")[:-1]):
        return READING
    return OPENING if start < first_turn else FINALE if start >= over else TURNS


def sentences_in(room: Room) -> Counter[str]:
    return Counter(sentence for line in room.host_lines for sentence in SENTENCE_END.split(line.text))


def flavour_in(room: Room) -> Counter[str]:
    """How often each remark was said, whatever filled its fields."""
    lines, sentences = Lines(), sentences_in(room)
    wordings = [wording for key in lines.keys("flavour") for wording in lines.variants(key)]
    patterns = {wording: re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(wording)) for wording in wordings}
    return +Counter(
        {
            wording: sum(times for sentence, times in sentences.items() if re.fullmatch(pattern, sentence))
            for wording, pattern in patterns.items()
        }
    )
