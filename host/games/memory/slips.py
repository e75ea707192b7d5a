"""The list that a reader has given so far, from a real hat."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from statistics import median
from typing import Protocol

from engine.memory import slip_name
from host.games.memory.slip_talk import Clause, clauses_of
from host.games.memory.spacing import evenly_chosen
from host.phrases.expectations import for_slips
from host.players.clean_text import plain
from voice.audio import Samples, duration
from voice.expectation import Expectation
from voice.heard import ENTRY, Guesses, Heard
from voice.phonetics import same_word, sayable
from voice.phonetics.likeness import guessed, plain_sound_key

SLIPS_FOR_COMPANY = 3
"""A word is heard far better among others by the same speaker."""

_LONGEST_SLIP_CHARACTERS = 60
_ONE_WORD_SECONDS = 1.5  # the longest clip
_STUMBLE_SECONDS = 1.5  # from the start of a false start to that of the word
# The log odds that something was a slip.
_PLAIN = 4.0  # typed, or from a recogniser that gives none
_DOUBT = -4.0  # added for what reads as talk, a repeat or a stumble
_MAY_BE_THE_READER = -1.0
_WORTH_HEARING_AGAIN = -2.5


@dataclass(frozen=True, eq=False)
class Slip:
    text: str
    """The best guess. Empty for a slip that was never heard."""
    start: float = 0.0
    odds: float = _PLAIN
    counted: bool = True
    guesses: Guesses = field(default_factory=dict, repr=False)
    clip: Samples | None = field(default=None, repr=False)
    """The reader's voice. None if it was typed."""


class Outcome(StrEnum):
    COUNTED = auto()
    MENDED = auto()
    """It took the place of the last one."""
    REPEATED = auto()
    DOUBTED = auto()
    # The reader's remarks, by their intents.
    READ_ALL = auto()
    CANNOT_READ = auto()
    HAT_EMPTY = auto()
    MORE_SLIPS = auto()


class Student(Protocol):
    def study(self, expectation: Expectation, entries: Sequence[Heard]) -> Sequence[Heard]: ...


def heard_again(student: Student, slips: Sequence[Slip]) -> Sequence[Heard]:
    """With care. Each must have its clip."""
    entries = [Heard(ENTRY, {"text": slip.text}, clip=slip.clip, guesses=slip.guesses) for slip in slips]
    return student.study(for_slips("the reader"), entries)


class Slips:
    def __init__(self, student: Student | None = None) -> None:
        self._student = student
        self._all: list[Slip] = []
        self._one_word_remarks: list[Slip] = []

    @property
    def counted(self) -> list[Slip]:
        return [slip for slip in self._all if slip.counted]

    @property
    def usual_gap(self) -> float | None:
        """Seconds from one slip to the next."""
        starts = [slip.start for slip in self.counted]
        return median(map(float.__sub__, starts[1:], starts)) if len(starts) > 1 else None

    def take(self, text: str, heard: Sequence[Heard], start: float, *, spoken: bool) -> list[Outcome]:
        """One utterance or typed line. Its transcript stands in where no entries were cut from the sound."""
        entries = [
            one for one in heard or [Heard(ENTRY, {"text": text}, start=start, odds=_PLAIN)] if one.intent == ENTRY
        ]
        outcomes: list[Outcome] = []
        for at, entry in enumerate(map(self._made_sure_of, entries) if len(entries) == 1 else entries):
            clauses = _clauses_in(entry)
            # "Sorry" and the right word may have been cut apart.
            if at and clauses and clauses_of(f"{entries[at - 1].slots['text']}, x")[-1].corrects:
                clauses[0] = replace(clauses[0], corrects=True)
            for clause in clauses:
                if clause.text or at + 1 == len(entries):
                    outcomes.append(self._take(clause, entry, spoken=spoken))
        return outcomes

    def drop_last(self) -> None:
        for slip in self.counted[-1:]:
            self._all.remove(slip)

    def doubt_the_weakest(self) -> None:
        """The reader has more to read, so something was counted that was no slip."""
        if weakest := min(reversed(self.counted), key=lambda slip: slip.odds, default=None):
            self._doubt(weakest)

    def settled(self, count: int) -> list[Slip]:
        """The likeliest list of that length, in the order read. Doubtful sounds and blanks make up what is short."""
        if len(self.counted) == count:
            return self.counted
        chosen = evenly_chosen([slip.start for slip in self._all], [slip.odds for slip in self._all], count)
        return [Slip("", counted=False) if at is None else self._all[at] for at in chosen]

    def _doubt(self, slip: Slip) -> None:
        self._all[self._all.index(slip)] = _doubted(slip)

    def _made_sure_of(self, entry: Heard) -> Heard:
        """The quick model makes small talk of many a word: "can see" for conceive, and "done" for door."""
        is_talk = any(clause.is_talk and not (clause.remark and " " in clause.text) for clause in _clauses_in(entry))
        is_short = entry.clip is not None and duration(entry.clip) < _ONE_WORD_SECONDS
        if not (self._student and is_talk and is_short and entry.odds > _WORTH_HEARING_AGAIN):
            return entry
        company = [slip for slip in self.counted if slip.clip is not None][-SLIPS_FOR_COMPANY:]
        again = heard_again(self._student, [*company, _slip_of(Clause(str(entry.slots["text"])), entry)])[-1]
        if same_word(str(again.slots["text"]), str(entry.slots["text"])):
            return entry
        return replace(entry, slots=again.slots, guesses=again.guesses)

    def _is_insisted_on(self, clause: Clause) -> bool:
        """A reader who gets no tick reads the slip again. One who is laughing says "sorry" twice."""
        is_exclamation = clause.is_talk and " " not in clause.text
        if not self._all or self._all[-1].counted or is_exclamation or clause.broken_off or not sayable(clause.text):
            return False
        is_new = not any(same_word(clause.text, slip.text) for slip in self.counted)
        return is_new and self._all[-1].odds > _DOUBT and same_word(clause.text, self._all[-1].text)

    def _take(self, clause: Clause, entry: Heard, *, spoken: bool) -> Outcome:
        slip, last = _slip_of(clause, entry), next(reversed(self.counted), None)
        if clause.remark:
            self._one_word_remarks = [_doubted(slip)] * (" " not in clause.text)
            return Outcome(clause.remark)
        # The reading went on, so that "done" may have been a slip.
        self._all, self._one_word_remarks = [*self._all, *self._one_word_remarks], []
        if self._is_insisted_on(clause):
            self._all.pop()
            clause, slip = replace(clause, is_talk=False), replace(slip, counted=True)
        if clause.is_talk or clause.broken_off or (clause.text and not sayable(clause.text)):
            self._all.append(_doubted(slip))
            return Outcome.DOUBTED
        if not (slip.counted or (clause.corrects and slip.odds > _MAY_BE_THE_READER)):
            self._all += [slip] * bool(slip.text)
            return Outcome.DOUBTED
        if last and clause.corrects:  # unless "wait" was a slip too
            self._doubt(last)
        elif any(same_word(slip.text, other.text) for other in self.counted):
            self._all.append(_doubted(slip))
            return Outcome.REPEATED
        elif last and spoken and _is_false_start(last, slip):
            self._doubt(last)
        else:
            last = None
        self._all += [replace(slip, counted=True)] if slip.text else []
        return Outcome.MENDED if last else Outcome.COUNTED if slip.text else Outcome.DOUBTED


def by_name(slips: Sequence[Slip]) -> dict[str, Slip]:
    """Each under a name of its own."""
    named: dict[str, Slip] = {}
    for number, slip in enumerate(slips, 1):
        name = slip.text or slip_name(number)
        named[f"{name} ({number})" if name in named else name] = slip
    return named


def _clauses_in(entry: Heard) -> list[Clause]:
    clauses = clauses_of(plain(str(entry.slots["text"])))
    return clauses if entry.clip is None else _as_one_phrase(clauses)


def _as_one_phrase(clauses: Sequence[Clause]) -> list[Clause]:
    """The sound had no pause for its commas."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and not any(each.is_talk or each.broken_off for each in (joined[-1], clause)) and not clause.corrects:
            goes_on = not plain_sound_key(clause.text).startswith(plain_sound_key(joined[-1].text))
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {clause.text}" if goes_on else clause.text)
        else:
            joined.append(clause)
    return joined


def _slip_of(clause: Clause, entry: Heard) -> Slip:
    text = clause.text[:_LONGEST_SLIP_CHARACTERS]
    guesses = entry.guesses if entry.guesses and text == entry.slots.get("text") else {text.lower(): 0.0}
    return Slip(text, float(entry.start), entry.odds, entry.sure, guesses, entry.clip)


def _doubted(slip: Slip) -> Slip:
    return replace(slip, counted=False, odds=min(slip.odds + _DOUBT, 0.0))


def _is_false_start(first: Slip, then: Slip) -> bool:
    """ "Car" may be a slip and "carpet" the next, but not in one breath."""
    begins = plain_sound_key(then.text).startswith(plain_sound_key(first.text))
    spelled = then.text.casefold().startswith(first.text.casefold())
    return (begins or spelled) and (then.start - first.start < _STUMBLE_SECONDS or guessed(first.text))
