"""Kills a game at random moments, and checks that `unplug resume` has every announced result and the same hands.

python -m bench.crashes [KILLS]
"""

import contextlib
import random
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path
from typing import Any

from bench.process import Unplug
from engine.couples.dealt import DealtCouples
from host.games.registry import RULES
from host.saving.folder import last_unfinished

GAMES = (
    ["memory", "--players", "Ann,Bob,Cy", "--distraction", "0", "--rounds", "100"],
    ["couples", "--players", "Ann,Bob,Cy,Dee,Ed,Flo", "--dealt", "--rounds", "100"],
)
_LONGEST_LIFE = 0.5


def crash_and_resume(arguments: list[str], kills: int, chance: random.Random, folder: Path) -> int:
    """Raises AssertionError at the first loss. Returns how many turns were announced in all."""
    turns, scores, before = 0, Counter[str](), None
    for life in range(kills + 1):
        with Unplug([*(["resume"] if life else arguments), "--typed"], {"UNPLUG_HOME": str(folder)}) as unplug:
            prompt = unplug.until("listening")
            game = _saved_game(folder)
            if before:
                assert unplug.last("scores")["scores"] == game.scores
                _check(game, scores, *before)
            scores, seen = Counter(game.scores), len(unplug.events)
            threading.Timer(chance.uniform(0, _LONGEST_LIFE), unplug.process.kill).start()
            with contextlib.suppress(BrokenPipeError, RuntimeError):
                while True:
                    game, answered_at = _saved_game(folder), len(unplug.events)
                    unplug.type(_answer(prompt["expect"], game, chance))
                    prompt = unplug.until("listening")
            list(unplug)
            for event in unplug.events[seen:]:
                turns += event["type"] == "scores"
                scores.update(event.get("gains", {event["player"]: 2} if event["type"] == "matched" else {}))
            before = game, any(event["type"] in ("verdict", "matched") for event in unplug.events[answered_at:])
    return turns


def _check(resumed: Any, announced: Counter[str], last_known: Any, last_answer_scored: bool) -> None:
    """The last answer may have been saved and not announced, but never the other way about."""
    unannounced = {player for player, score in resumed.scores.items() if score != announced[player]}
    if last_answer_scored:
        assert not unannounced, f"{resumed.scores} were resumed, but {dict(announced)} announced"
    else:
        assert {player: announced[player] for player in resumed.players} == last_known.scores
        assert unannounced <= {last_known.turn, getattr(last_known, "reader", None)}
    if isinstance(resumed, DealtCouples) and resumed.round == last_known.round:
        held = [
            {(player, card) for player in game.hands for card in game.hands[player].values()}
            for game in (resumed, last_known)
        ]
        moves = len(resumed.matches) - len(last_known.matches) + resumed.passes - last_known.passes
        assert moves in (0, 1)
        assert len(held[0] ^ held[1]) == 2 * moves, "the hands changed"


def _saved_game(folder: Path) -> Any:
    return last_unfinished(folder, RULES).history.game


def _answer(expect: str, game: Any, chance: random.Random) -> str:
    match expect:
        case "bid":
            return str(game.lowest_bid)
        case "recall":
            return chance.choice([", ".join(game.words), "I give up"])
        case "ask":
            couple = chance.choice(game.couples)
            useful = [couple for couple in game.couples if set(couple.cards) & set(game.hands[game.turn].values())]
            card = chance.choice(chance.choice([couple, *useful]).cards)
            return f"Does anyone have {card.author}'s {card.item}?"
    return "any card" if expect == "pass" else "ready"


def main(kills: int = 200) -> None:
    chance, turns = random.Random(0), 0
    each = min(10, max(1, kills // len(GAMES)))
    for game in range(kills // each):
        with tempfile.TemporaryDirectory() as folder:
            turns += crash_and_resume(GAMES[game % len(GAMES)], each, chance, Path(folder))
    print(f"{kills // each * each} kills during {turns} turns: nothing announced was lost, and no hand changed")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
