"""Synthetic players who are sometimes right, for Memory and for dealt Couples. They type what is not understood."""

import random
from collections.abc import Sequence

from bench.paper_table.room import Room, Script
from host.games.couples.panel import OwnCards

_REACTION_SECONDS = 0.8
_THINKING_SECONDS = {"bid": 1.5, "ask": 4.0, "ready": 10.0}
_BETWEEN_WORDS_SECONDS = 1.0
_PATIENCE_SECONDS = 4.0
_SPAN_WORDS = (4, 10)
"""A player holds a list up to their span, and may drop each word beyond it."""
_DROPS_BEYOND_SPAN = 0.5
_SLIPS = 0.02
_GUESSES_RIGHT = 0.45
_FINDS_A_CARD = 0.4
_WILD_GUESSES = ("umbrella", "trumpet", "volcano", "biscuit", "tractor", "pillow")


class Players:
    def __init__(self, room: Room, names: Sequence[str], seed: int) -> None:
        self._room, self._names, self._chance = room, names, random.Random(seed)
        self._spans = {name: self._chance.randint(*_SPAN_WORDS) for name in names}

    def play(self) -> Script:
        room = self._room
        while True:
            yield lambda: self._is_awaited() and room.now >= room.quiet_at
            prompt = room.context.board.scene.prompt
            assert prompt
            player = prompt.player or self._names[0]
            yield from self._wait(_THINKING_SECONDS.get(prompt.expect, _REACTION_SECONDS))
            if prompt.expect == "recall":
                yield from self._recall(player)
            else:
                yield from self._answer(player, self._line(prompt.expect, player, prompt.choices))

    def _is_awaited(self) -> bool:
        prompt = self._room.context.board.scene.prompt
        return prompt is not None and prompt.expect != "distraction"

    def _wait(self, seconds: float) -> Script:
        until = max(self._room.now, self._room.players_quiet_at) + seconds
        yield lambda: self._room.now >= until

    def _answer(self, player: str, text: str) -> Script:
        room, prompt = self._room, self._room.context.board.scene.prompt
        gives_up_at = room.speak(player, self._names.index(player), text).end + _PATIENCE_SECONDS
        yield lambda: room.context.board.scene.prompt != prompt or room.now >= gives_up_at
        if room.context.board.scene.prompt == prompt:
            room.type(player, text)
            yield from self._wait(_REACTION_SECONDS)

    def _recall(self, player: str) -> Script:
        room = self._room
        words, prompt = next(e["words"] for e in reversed(room.events) if e["type"] == "words"), self._prompt_id()
        for place, word in enumerate(words):
            if self._chance.random() >= (_SLIPS if place < self._spans[player] else _DROPS_BEYOND_SPAN):
                room.speak(player, self._names.index(player), f"{word}.")
                yield from self._wait(_BETWEEN_WORDS_SECONDS)
        yield from self._wait(_PATIENCE_SECONDS * (self._prompt_id() == prompt))
        if self._prompt_id() == prompt:
            yield from self._answer(player, "I give up.")

    def _prompt_id(self) -> int | None:
        prompt = self._room.context.board.scene.prompt
        return prompt.id if prompt else None

    def _line(self, expect: str, player: str, choices: Sequence[str]) -> str:
        match expect:
            case "bid":
                return f"I'll try {max(int(choices[0]), self._spans[player] - self._chance.randint(0, 2))}."
            case "ask":
                return self._ask(player)
            case "pass":
                return "Any card."
            case "yesno":
                is_a_doubt = any(seat.has_turn for seat in self._room.context.board.scene.seats)
                return "Yes, that's right." if is_a_doubt else "No, thank you."
        return "We are ready."

    def _ask(self, player: str) -> str:
        board, chance = self._room.context.board, self._chance
        cards = [card for card in OwnCards.on_board(board, player).hand if card.author != player]
        if not cards:
            return "I pass."
        card = chance.choice(cards)
        couple = next(couple for couple in OwnCards.on_board(board, card.author).written if card.item in couple)
        others = [
            each.item
            for name in self._names
            for each in OwnCards.on_board(board, name).hand
            if name != player and each.author == card.author
        ]
        if chance.random() < _GUESSES_RIGHT:
            item = couple[couple[0] == card.item]
        else:
            item = chance.choice(others if others and chance.random() < _FINDS_A_CARD else _WILD_GUESSES)
        return f"Does anyone have {card.author}'s {item}?"
