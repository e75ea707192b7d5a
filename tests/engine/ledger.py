"""What a table remembers having done. After an undo, the game must be as if the last of it had never happened."""

from dataclasses import replace
from itertools import count

from engine.couples.terms import Deal, EndRound, PassCard
from engine.game import Phase
from engine.memory import CorrectBid, Judge, Memory, Overrule, Replay, StartRound
from engine.table import Award, LastRound, Leave, Skip


class Ledger:
    """It keeps no states and uses no History: it plays what is left from the start."""

    def __init__(self, start):
        self.start = start
        self.things = []
        """Numbers, with the one that the table would think of first at the end."""
        self._moves = []
        self._numbers = count()

    def note(self, move, game):
        """`game` is as the move found it."""
        if isinstance(move, Judge | Overrule):  # Other words are drawn each time, so only their places are kept.
            move = replace(move, got=tuple(range(len(move.got))))
        match move:
            case StartRound() if game.round < game.rounds:
                pass
            case Deal() | EndRound():
                self._moves.append((None, move))
                self.things.clear()
            case CorrectBid() | Judge() | PassCard():
                turn = self._turn()
                self._moves.append((turn, move))
                self.things.remove(turn)
                self.things.append(turn)
            case Replay():
                self._forget(self._turn())
            case _:
                if isinstance(game, Memory) and game.words and move in (Skip(), Leave(game.turn)):
                    self._forget(self._turn())
                self.things.append(next(self._numbers))
                self._moves.append((self.things[-1], move))

    def undo(self):
        """Returns the move that the thing began with."""
        first = next(move for thing, move in self._moves if thing == self.things[-1])
        self._forget(self.things[-1])
        return first

    def expected(self):
        game = under_way(self.start)
        for _, move in self._moves:
            if isinstance(move, Judge | Overrule):
                move = replace(move, got=(game.words or game.verdict.words)[: len(move.got)])
            game = under_way(game.apply(move)[0])
        return game

    def _turn(self):
        return [thing for thing, move in self._moves if not isinstance(move, Award | LastRound | Leave)][-1]

    def _forget(self, gone):
        self.things.remove(gone)
        self._moves = [(thing, move) for thing, move in self._moves if thing != gone]


def under_way(game):
    """Memory's rounds follow each other unasked."""
    is_due = isinstance(game, Memory) and game.phase is Phase.BETWEEN_ROUNDS and game.round < game.rounds
    return game.apply(StartRound())[0] if is_due else game


def position(game):
    """All of a game but the words that chance drew."""
    game = under_way(game)
    return (game.view(), game.queue, game.readers) if isinstance(game, Memory) else game
