"""`unplug demo`: synthetic players play both games through the real speech path, faster than life."""

import argparse
import contextlib
import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host.display.outputs import JsonLines, Output, PlainLines
from host.errors import BadInput, Failure
from host.evening.evening import Evening
from host.games.couples.panel import OwnCards
from host.games.memory.panel import Lights
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.audio import write_audio
from voice.devices.simulated import SimulatedDevice
from voice.recognizers.protocol import Recognizer
from voice.synthesis.speaker import Speaker, UnknownVoice, VoiceFault

PLAYERS = ("Alice", "Robert", "Dianne")

_GAMES = (["memory", "--rounds", "1", "--distraction", "4"], ["couples", "--dealt"])
_HECKLES = "Banana! Helicopter!"
_ASKS = ("Does anyone have {}'s {}?", "Who has {}'s {}?", "Has anybody got {}'s {}?")
_BIDS = ("I'll try {}.", "Give me {} words.", "I'll go for {}.")
_RECALLS = ("{}.", "There was also {}.", "I remember {}.")
_TRIES_A_WORD = len(_RECALLS)
_MOST_TRIES = 12
_FOR_A_HAT = ("Game master, we have a real hat.", "Game master, let's use a real hat.")
_SLIPS = (
    "umbrella", "ice cream", "crocodile", "piano", "volcano", "strawberry", "hospital", "bicycle", "potato", "dinosaur",
    "camera", "sandwich", "airport", "kangaroo", "newspaper", "submarine",
)  # fmt: skip


def demo(flags: argparse.Namespace, load_recognizer: Callable[[], Recognizer], voice: str | None) -> None:
    if flags.save and (flags.save.suffix.lower() not in (".wav", ".flac") or not flags.save.parent.is_dir()):
        raise BadInput("--save: give a .wav or .flac file in a folder that exists.")
    device = SimulatedDevice(tape=flags.save is not None)
    try:
        with contextlib.closing(Speaker(voice)) as speaker, tempfile.TemporaryDirectory() as folder:
            recognizer = load_recognizer()
            for arguments in _GAMES:
                game_flags = parse([*arguments, "--seed", str(flags.seed or 0)])
                players = Players(JsonLines() if flags.json else PlainLines())
                players.table = Simulation(device, speaker, recognizer, players, Path(folder), game_flags)
                seat_from_flag(players.table.context.roster, ",".join(PLAYERS))
                Evening(players.table.context, game_flags).run(game_flags.command)
    except UnknownVoice as refusal:
        raise BadInput(str(refusal)) from None
    except VoiceFault as fault:
        raise Failure(f"The demo's players have no voice. {fault}") from None
    if flags.save:
        try:
            write_audio(flags.save, device.tape)
        except (OSError, RuntimeError):
            raise Failure(f"Could not write {flags.save}. Check that the folder is yours and has room.") from None


class Players(Output):
    """They follow the game by its public events, and peek at the deck so that the demo is short."""

    table: Simulation

    def __init__(self, shown: Output) -> None:
        self._shown = shown
        self._answers = 0
        self._tries = 0
        self._words: list[str] = []
        self._guessed_wrong = False
        self._verdicts = 0
        self._has_a_hat = False
        self._hat = itertools.cycle(_SLIPS)
        self._slips: list[str] = []

    def emit(self, kind: str, /, **fields: Any) -> None:
        self._shown.emit(kind, **fields)
        if kind == "words":
            self._words = fields["words"]
            self._shown.flash(", ".join(fields["words"]))
        elif kind == "verdict":
            self._verdicts, self._slips = self._verdicts + 1, []
        elif kind == "distraction":
            self._words = self._slips[self._is_forgetful :] or self._words
            self.table.speak(_HECKLES, 1, after=self.table.context.announcer.speech.seconds_left + 0.3)
        elif kind == "word_got":
            self._next_word()
        elif kind == "listening" and not (self.table.talking or self._has_read_enough(fields["expect"])):
            self._answer(fields["expect"], fields["player"] or PLAYERS[0])
        if kind in ("words", "scores", "slip_read", "distraction"):
            self._tries = 0

    @property
    def _is_forgetful(self) -> bool:
        return self.table.context.board.scene.seats[-1].has_turn

    def _has_read_enough(self, expect: str) -> bool:
        panel = self.table.context.board.scene.panel
        return expect == "slips" and isinstance(panel, Lights) and panel.slips_read == panel.words_bid

    def _next_word(self) -> None:
        self._words, self._tries = self._words[:-1], 0

    def _answer(self, expect: str, player: str) -> None:
        """Like people, they try again in another way when they are not understood."""
        self._answers += 1
        if self._tries > _MOST_TRIES:
            raise Failure("The recogniser cannot understand the demo's players. Try --recognizer whisper.")
        if expect == "recall" and self._words and self._tries == _TRIES_A_WORD:
            self._next_word()
        self.table.speak(self._line(expect, player), PLAYERS.index(player) + self._tries, after=0.9)
        self._tries += 1

    def _line(self, expect: str, player: str) -> str:
        scene = self.table.context.board.scene
        self._has_a_hat |= expect == "ready"
        match expect:
            case "bid" if self._verdicts and not self._has_a_hat:  # the host reads only the first list
                return self._one_of(_FOR_A_HAT)
            case "slips" if scene.prompt and isinstance(scene.panel, Lights):
                if len(self._slips) >= scene.panel.words_bid:
                    return "That's all of them."
                self._slips.append(next(self._hat))
                return f"{self._slips[-1]}."
            case "yesno" if self._slips and scene.prompt and "miss" in scene.prompt.question:
                return self._one_of(("Yes.", "Yes, she did.") if self._is_forgetful else ("No.", "No, he said it."))
            case "bid" if scene.prompt:
                return self._one_of(_BIDS).format(max(3, int(scene.prompt.choices[0])))
            case "recall" if self._words:
                return _RECALLS[self._tries].format(self._words[-1])
            case "recall":
                return self._one_of(("I give up.", "I'm finished."))
            case "ask":
                return self._ask(player)
            case "yesno" if any(seat.has_turn for seat in scene.seats):
                return self._one_of(("Yes, that's right.", "Yes."))
            case "yesno":
                return self._one_of(("No, thank you.", "No."))
            case "pass":
                return "Any card."
        return self._one_of(("We are ready.", "Let's play."))

    def _one_of(self, wordings: tuple[str, ...]) -> str:
        return wordings[self._answers % len(wordings)]

    def _ask(self, player: str) -> str:
        board = self.table.context.board
        for card in OwnCards.on_board(board, player).hand:
            if card.author != player:
                written = OwnCards.on_board(board, card.author).written
                couple = next(couple for couple in written if card.item in couple)
                guess = couple[couple[0] == card.item] if self._guessed_wrong else "umbrella"
                self._guessed_wrong = True
                return self._one_of(_ASKS).format(card.author, guess)
        return "I pass."
