"""Players who hold cards, take their time, answer in their own ways and talk out of turn."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bench.paper_table.hands import Hands
from bench.paper_table.room import Line, Room, Script
from engine.couples.terms import Card
from host.lines import listed

# Reaction times, as the least and most seconds. They are guesses at people, and no part of the host is fitted to them.
TO_REPLY = (0.5, 0.9)
TO_THINK_OF_AN_ASK = (1.5, 3.5)
TO_FIND_A_CARD = (0.9, 1.7)
TO_CHECK_A_CARD = (1.0, 2.0)
SECONDS_BEFORE_REPEATING = 3.5
TO_TYPE = (4.0, 6.0)
TRIES_BEFORE_TYPING = 3

STYLES = {"stepwise": 0.3, "named": 0.2, "early": 0.25, "together": 0.25}
"""Shares of the found cards. Stepwise: "I have it", the name and the verdict, each when asked. Named: the holder gives
their name unasked. Early: nor does the author wait to be asked. Together: it all comes in one breath."""
# Shares of the chances to do so.
SAYS_NOBODY = 0.6
SAYS_NOT_ME = 0.25
SAYS_THE_COUPLE = 0.6
TALKS_OUT_OF_TURN = 0.3

_OUTCOMES = ("matched", "found", "struck", "skipped")


@dataclass
class Turn:
    asker: str
    card: Card | None
    holder: str | None
    match: bool
    style: str
    claim: bool = False
    said: list[Line] = field(default_factory=list)
    """All that it took, without the talk around it."""
    outcome: dict[str, Any] = field(default_factory=dict)
    undone: int = 0
    couple_said: bool = False
    tries: Counter[str] = field(default_factory=Counter)


class Players:
    def __init__(self, room: Room, names: Sequence[str], wordings: Mapping[str, list[str]], seed: int) -> None:
        self.turns: list[Turn] = []
        self.hands = Hands(names, random.Random(seed))
        self._room = room
        self._names = names
        self._wordings = wordings
        self._uses: Counter[str] = Counter(dict.fromkeys(wordings.keys() - {"names"}, seed))
        # Apart from the cards' chance, so that every version of the host meets the same game.
        self._seed = seed
        self._chance = random.Random(seed)
        self._judged = 0

    def play(self) -> Script:
        while True:
            yield from self._lull(TO_REPLY)
            if self._expect == "ask":
                yield from self._take_turn()
            elif self._expect == "yesno" and self._room.context.roster.names != tuple(self._names):
                self._room.type(self._names[0], listed(self._names))  # a name was spelled another way
                yield from self._pause(TO_REPLY)
            elif self._expect:
                yield from self._say(self._names[0], self._between_turns(), names=listed(self._names))
                yield from self._await_host()

    @property
    def _expect(self) -> str:
        prompt = self._room.context.board.scene.prompt
        return prompt.expect if prompt else ""

    @property
    def _question(self) -> str:
        prompt = self._room.context.board.scene.prompt
        return prompt.question if prompt else ""

    @property
    def _whose_turn(self) -> str:
        return next(seat.name for seat in self._room.context.board.scene.seats if seat.has_turn)

    def _between_turns(self) -> str:
        if self._expect != "yesno":
            return self._expect
        return "decline" if any(word in self._question for word in ("round", "another", "practice")) else "agree"

    def _take_turn(self) -> Script:
        self._chance = random.Random(f"{self._seed} {len(self.turns)}")
        turn = self._plan(self._whose_turn)
        couple_said, talks = self._happens(SAYS_THE_COUPLE), self._happens(TALKS_OUT_OF_TURN)
        self.turns.append(turn)
        while True:
            yield from self._lull(TO_THINK_OF_AN_ASK)
            if not self._outcome():
                yield from self._open(turn)
                yield from self._see_through(turn)
            turn.outcome = self._outcome()
            if self._is_right(turn):
                break
            yield from self._undo(turn)
        self._move_cards(turn)
        verdict = self._room.host_lines[turn.outcome["host_lines"]]
        yield from self._pause(TO_REPLY, verdict.end)
        if turn.card and turn.match and couple_said:
            turn.couple_said = True
            yield from self._say(turn.asker, "couple", item=turn.card.item, partner=self.hands.partner[turn.card].item)
            yield from self._pause(TO_REPLY)
        if talks:
            yield from self._say(self._chance.choice(self._names), "talk", player=turn.asker)

    def _plan(self, asker: str) -> Turn:
        [style] = self._chance.choices(list(STYLES), list(STYLES.values()))
        if card := self.hands.own_pair(asker):
            return Turn(asker, card, asker, True, style, claim=True)
        card = self.hands.guess(asker)
        match = card in self.hands.partner and self.hands.holder(self.hands.partner[card]) == asker
        return Turn(asker, card, self.hands.holder(card), match, style)

    def _open(self, turn: Turn) -> Script:
        """The ask, and whatever the table says to it unasked."""
        yield from self._answer(turn, turn.asker, self._move(turn))
        if turn.card is None or turn.claim:
            return
        lines, others = (
            len(self._room.host_lines),
            [each for each in self._names if each not in (turn.asker, turn.holder)],
        )
        yield from self._pause(TO_FIND_A_CARD)
        if len(self._room.host_lines) > lines:
            return
        if turn.holder is None:
            if self._happens(SAYS_NOT_ME):
                yield from self._say(others[0], "not_me")
            if self._happens(SAYS_NOBODY):
                yield from self._pause(TO_FIND_A_CARD)
                yield from self._answer(turn, others[-1], "nobody")
        elif turn.style == "together":
            yield from self._pause(TO_CHECK_A_CARD)
            yield from self._answer(turn, turn.holder, f"together_{self._verdict(turn)}")
        else:
            yield from self._answer(turn, turn.holder, "have_it" if turn.style == "stepwise" else "has_it")
            if turn.style == "early":
                yield from self._pause(TO_CHECK_A_CARD)
                yield from self._answer(turn, turn.card.author, self._verdict(turn))

    def _see_through(self, turn: Turn) -> Script:
        """Answers the host's questions, and says again what it has not taken."""
        while True:
            yield from self._await_host()
            judging = self._expect == "yesno" and "match" in self._question.casefold()
            yield from self._lull(TO_CHECK_A_CARD if judging else TO_REPLY, unless_over=True)
            if self._outcome():
                return
            if self._expect == "ask":
                yield from self._open(turn)
            elif self._expect == "holder" and turn.holder:
                asked = self._room.host_lines[-1].start > turn.said[-1].start
                yield from self._answer(turn, turn.holder, "name" if asked else "has_it")
            elif self._expect == "holder" and "who" in self._question.casefold():
                yield from self._answer(turn, turn.asker, "nobody")
            elif judging and turn.card:
                yield from self._answer(turn, turn.card.author, self._verdict(turn))
            elif self._expect == "yesno":
                yield from self._answer(turn, turn.asker, "agree" if self._is_true(turn) else "decline")

    def _is_true(self, turn: Turn) -> bool:
        """Of a side question, such as "Tom has it?"."""
        question = self._question
        facts = {
            "Are you sure": True,
            "Nobody has it": turn.holder is None,
            "You pass": turn.card is None,
            "You have a pair": turn.claim,
            f"{turn.holder} has it": True,
        }
        return next(
            (true for words, true in facts.items() if words in question),
            bool(turn.card and turn.card.author in question),
        )

    def _undo(self, turn: Turn) -> Script:
        turn.undone += 1
        yield from self._command(turn, "undo", "undone")
        if self._whose_turn != turn.asker:  # it was taken for a late answer, which also reopened the turn before
            yield from self._command(turn, "skip", "skipped")

    def _command(self, turn: Turn, kind: str, effect: str) -> Script:
        since = len(self._room.events)
        while not any(event["type"] == effect for event in self._room.events[since:]):
            yield from self._lull(TO_REPLY)
            yield from self._answer(turn, turn.asker, kind)
            yield from self._await_host(unless_over=False)
        self._judged = len(self._room.events)

    def _outcome(self) -> dict[str, Any]:
        return next((event for event in self._room.events[self._judged :] if event["type"] in _OUTCOMES), {})

    def _is_right(self, turn: Turn) -> bool:
        """A misheard item is let go, as it changes no score."""
        outcome = turn.outcome
        if turn.holder is None or turn.card is None:
            return bool(outcome["type"] == "struck")
        kind, author = "matched" if turn.match else "found", None if turn.claim else turn.card.author
        return (outcome["type"], outcome.get("holder"), outcome.get("author")) == (kind, turn.holder, author)

    def _move_cards(self, turn: Turn) -> None:
        if turn.card and turn.match:
            self.hands.win(turn.card)
        elif turn.card and turn.holder:
            self.hands.seen.add(turn.card)
        for event in self._room.events[self._judged :]:
            if event["type"] == "cards_passed":
                self.hands.pass_a_card(event["player"], event["receiver"])
        self._judged = len(self._room.events)

    @staticmethod
    def _move(turn: Turn) -> str:
        return "claim" if turn.claim else "ask" if turn.card else "pass"

    @staticmethod
    def _verdict(turn: Turn) -> str:
        return "match" if turn.match else "no_match"

    def _happens(self, share: float) -> bool:
        return self._chance.random() < share

    def _answer(self, turn: Turn, who: str, kind: str) -> Script:
        card = turn.card or Card("", "")
        yield from self._say(who, kind, turn, holder=turn.holder, author=card.author, item=card.item)

    def _say(self, who: str, kind: str, turn: Turn | None = None, **fields: object) -> Script:
        wordings = self._wordings[kind]
        text = wordings[self._uses[kind] % len(wordings)].format(**fields)
        self._uses[kind] += 1
        if turn and turn.tries[kind] >= TRIES_BEFORE_TYPING:
            yield from self._pause(TO_TYPE)
            line = self._room.type(who, text)
        else:
            line = self._room.speak(who, (self._names.index(who) + self._seed) % len(self._names), text)
        if turn:
            turn.said.append(line)
            turn.tries[kind] += 1
        yield lambda: self._room.now >= line.end

    def _pause(self, seconds: tuple[float, float], since: float | None = None) -> Script:
        until = (self._room.now if since is None else since) + self._chance.uniform(*seconds)
        yield lambda: self._room.now >= until

    def _lull(self, seconds: tuple[float, float], *, unless_over: bool = False) -> Script:
        room, wait = self._room, self._chance.uniform(*seconds)
        yield lambda: room.now >= room.quiet_at + wait or (unless_over and bool(self._outcome()))

    def _await_host(self, *, unless_over: bool = True) -> Script:
        """Until it has spoken since the table last began to, or plainly will not."""
        room = self._room
        began = next(line.end for line in reversed(room.lines) if line.who in self._names)
        since = room.now
        yield (
            lambda: (
                room.host_lines[-1].end > began
                or room.now > since + SECONDS_BEFORE_REPEATING
                or (unless_over and bool(self._outcome()))
            )
        )
