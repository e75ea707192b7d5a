"""The rules of Memory.

Invariants: `queue[0]` is the rememberer; `words` is a secret until its verdict; a drawn word stays in `out` until the
next round; no list holds a pair of `twins`. With a real hat, `words` are only `slip_name`s until `NameSlips`.

A player alone climbs a ladder: their round goes on until they miss, or make the highest bid. Every climb ends
on its biggest bid, so a miss costs them nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import Self

from engine.chance import shuffled
from engine.game import Game, Phase, View, require
from engine.refusal import Reason, Refused
from engine.table import TABLE_MOVES, Event, Move, OnUndo

HIGHEST_BID = 20
WORDS_EACH = 20


def stake(words: int) -> int:
    """The points won or lost on a list."""
    return words**2


def slip_name(number: int) -> str:
    """For a slip from a real hat whose word is not known."""
    return f"slip {number}"


def usual_rounds(players: int) -> int:
    return players if players <= 4 else 2


@lru_cache(maxsize=1)
def _in_drawing_order(bank: tuple[str, ...], seed: int) -> tuple[str, ...]:
    """Kept, because shuffling the bank for every bid would be most of the work of resuming a game."""
    return tuple(shuffled(dict.fromkeys(bank), seed, "bank"))


@dataclass(frozen=True)
class StartRound(Move):
    on_undo = OnUndo.FOLLOWS


@dataclass(frozen=True)
class Bid(Move):
    count: int


@dataclass(frozen=True)
class CorrectBid(Move):
    """The bid was misheard. No word of its list may have been read, because they all go back into the hat."""

    on_undo = OnUndo.FOLLOWS
    count: int


@dataclass(frozen=True)
class SetReaders(Move):
    """Who reads for whom changes at once before a round's first turn, and otherwise with the next round."""

    on_undo = OnUndo.STANDS
    human: bool
    random: bool


@dataclass(frozen=True)
class SetHat(Move):
    """To a real hat, for which each player wrote so many slips, or with 0 back to the host's own."""

    on_undo = OnUndo.STANDS
    slips_each: int


@dataclass(frozen=True)
class SetEasy(Move):
    """These players draw from `words`, and bid against themselves alone."""

    on_undo = OnUndo.STANDS
    players: tuple[str, ...]
    words: tuple[str, ...]


@dataclass(frozen=True)
class RefillHat(Move):
    """A real hat has run short, so the used slips go back before the round has ended."""

    on_undo = OnUndo.STANDS


@dataclass(frozen=True)
class NameSlips(Move):
    """What the slips from a real hat said, as far as the host could tell."""

    on_undo = OnUndo.FOLLOWS
    words: tuple[str, ...]


@dataclass(frozen=True)
class Judge(Move):
    on_undo = OnUndo.FOLLOWS
    got: tuple[str, ...]
    foul: bool = False


@dataclass(frozen=True)
class Overrule(Move):
    """The table's correction of the last verdict, open until the next bid."""

    got: tuple[str, ...]
    foul: bool = False


@dataclass(frozen=True)
class Replay(Move):
    """Drop a list whose turn was broken off. The player bids again, at no cost."""

    on_undo = OnUndo.UNCOUNTED


@dataclass(frozen=True)
class BidTaken(Event):
    player: str
    reader: str
    count: int


@dataclass(frozen=True)
class Verdict(Event):
    round: int
    player: str
    reader: str
    got: tuple[str, ...]
    missed: tuple[str, ...]
    foul: bool
    won: bool
    gains: Mapping[str, int]
    overruled: bool = False

    @property
    def words(self) -> tuple[str, ...]:
        return self.got + self.missed


@dataclass(frozen=True)
class TurnReplayed(Event):
    player: str


@dataclass(frozen=True, kw_only=True)
class MemoryView(View):
    reader: str | None
    lowest_bid: int
    bid: int
    words: tuple[str, ...]
    """The list, for a human reader alone."""


@dataclass(frozen=True, kw_only=True)
class Memory(Game):
    FEWEST_PLAYERS = 1
    MOVES = (
        *TABLE_MOVES,
        StartRound,
        Bid,
        CorrectBid,
        SetReaders,
        SetHat,
        SetEasy,
        RefillHat,
        NameSlips,
        Judge,
        Overrule,
        Replay,
    )

    own_words: tuple[str, ...] = ()
    bank: tuple[str, ...] = ()
    twins: tuple[tuple[str, str], ...] = ()
    """Pairs of entries that count as the same word."""
    random_readers: bool = False
    human_reader: bool = False

    queue: tuple[str, ...] = ()
    readers: Mapping[str, str] = field(default_factory=dict)
    lowest_bid: int = 1
    """The table's. Easy players neither raise it nor have to meet it."""
    easy: tuple[str, ...] = ()
    easy_words: tuple[str, ...] = ()
    own_lowest_bids: Mapping[str, int] = field(default_factory=dict)
    """Easy players' ladders. They outlast a round, in which a player has only one turn."""
    words: tuple[str, ...] = ()
    drawn: Mapping[int, frozenset[str]] = field(default_factory=dict)
    """The words read in each round. Past rounds are kept, because an undo can reopen one."""
    draws: int = 0
    slips_each: int = 0
    """Above zero with a real hat."""
    writers: frozenset[str] = frozenset()
    """Whose slips are in it. They stay when a player leaves."""
    slips_out: int = 0
    verdict: Verdict | None = None
    """The last verdict, while the table may still object."""

    @property
    def turn(self) -> str | None:
        return self.queue[0] if self.phase is Phase.PLAYING else None

    @property
    def reader(self) -> str | None:
        return self.readers[self.turn] if self.turn else None

    @property
    def is_mid_turn(self) -> bool:
        return bool(self.turn and self.words)

    def lowest_bid_of(self, player: str | None) -> int:
        return self.own_lowest_bids.get(player, 1) if player in self.easy else self.lowest_bid

    @property
    def out(self) -> frozenset[str]:
        return self.drawn.get(self.round, frozenset())

    @property
    def hat(self) -> tuple[str, ...]:
        """The players' own words, made up to twenty each from the bank."""
        own = dict.fromkeys(self.own_words)
        spare = [word for word in _in_drawing_order(self.bank, self.seed) if word not in own]
        return (*own, *spare[: max(0, WORDS_EACH * len(self.players) - len(own))])

    @property
    def has_real_hat(self) -> bool:
        return self.slips_each > 0

    @property
    def slips_left(self) -> int:
        return max(self.slips_each * len(self.writers) - self.slips_out, 0)

    @property
    def is_before_first_turn(self) -> bool:
        return self.phase is Phase.PLAYING and self.queue == self._seating_from_opener() and not self.words

    @property
    def can_join(self) -> bool:
        """Rounds follow each other at once, so the door stays open until the first bid."""
        return self.is_before_first_turn or super().can_join

    def view(self, viewer: str | None = None) -> MemoryView:
        reads = self.human_reader and not self.has_real_hat and viewer == self.reader != self.turn
        return MemoryView(
            phase=self.phase,
            round=self.round,
            rounds=self.rounds,
            scores=self.scores,
            turn=self.turn,
            reader=self.reader,
            lowest_bid=self.lowest_bid_of(self.turn),
            bid=len(self.words),
            words=self.words if reads else (),
        )

    def rewound_to(self, earlier: Self) -> Self:
        """A list that was read cannot be unheard, so its words stay out and the turn starts again."""
        return replace(earlier, words=(), drawn=self.drawn, draws=self.draws, slips_out=self.slips_out)

    def _play(self, move: Move) -> tuple[Self, list[Event]]:
        match move:
            case StartRound():
                game, events = self._start_round()
                ladders = {} if self.is_solo else self.own_lowest_bids
                return replace(game, lowest_bid=1, own_lowest_bids=ladders, slips_out=0)._lined_up(), events
            case Bid(size):
                return self._bid(size)
            case CorrectBid(size):
                require(self.words, Reason.NOT_NOW)
                return self._put_back()._bid(size)
            case SetReaders(human, random):
                game = replace(self, human_reader=human, random_readers=random)
                return game._lined_up() if self.is_before_first_turn and random != self.random_readers else game, []
            case SetHat(slips_each):
                return replace(self, slips_each=slips_each, writers=self.writers.union(self.players)), []
            case SetEasy(players, words):
                ladders = {player: bid for player, bid in self.own_lowest_bids.items() if player in players}
                return replace(self, easy=players, easy_words=words, own_lowest_bids=ladders), []
            case RefillHat():
                return replace(self, slips_out=len(self.words)), []
            case NameSlips(words):
                require(self.has_real_hat and self.words, Reason.NOT_NOW)
                require(len(set(words)) == len(words) == len(self.words), Reason.NOT_ON_THE_LIST)
                return replace(self, words=words), []
            case Judge(got, foul):
                return self._judge(got, foul)
            case Overrule(got, foul):
                return self._overrule(got, foul)
            case Replay():
                require(self.words, Reason.NOT_NOW)
                return replace(self, words=()), [TurnReplayed(self.queue[0])]
        raise Refused(Reason.NOT_NOW)

    def _seating_from_opener(self) -> tuple[str, ...]:
        first = self.players.index(self.opener) if self.opener else 0
        return self.players[first:] + self.players[:first]

    def _lined_up(self) -> Self:
        readers = [self.left_of(player) for player in self.players]
        if self.random_readers and not self.is_solo:
            tries = (shuffled(self.players, self.seed, "readers", self.round, attempt) for attempt in count())
            readers = next(drawn for drawn in tries if all(map(str.__ne__, drawn, self.players)))
        return replace(self, queue=self._seating_from_opener(), readers=dict(zip(self.players, readers, strict=True)))

    def _bid(self, size: int) -> tuple[Self, list[Event]]:
        require(self.turn and not self.words, Reason.NOT_NOW)
        require(size >= self.lowest_bid_of(self.turn), Reason.BID_TOO_LOW)
        require(size <= HIGHEST_BID, Reason.BID_TOO_HIGH)
        if self.has_real_hat:
            require(size <= self.slips_left, Reason.OUT_OF_WORDS)
            game = replace(self, words=tuple(map(slip_name, range(1, size + 1))), slips_out=self.slips_out + size)
        else:
            words = self._draw(size)
            game = replace(self, words=words, drawn={**self.drawn, self.round: self.out.union(words)})
        game = replace(game, draws=self.draws + 1, verdict=None)
        return game, [BidTaken(self.queue[0], self.readers[self.queue[0]], size)]

    def _put_back(self) -> Self:
        if self.has_real_hat:
            return replace(self, words=(), slips_out=self.slips_out - len(self.words))
        return replace(self, words=(), drawn={**self.drawn, self.round: self.out - set(self.words)})

    def _draw(self, size: int) -> tuple[str, ...]:
        drawn: list[str] = []
        barred = set(self.out)
        for source in (self.easy_words if self.turn in self.easy else self.hat, self.bank):
            for word in shuffled(source, self.seed, "draw", self.draws):
                if word not in barred:
                    drawn.append(word)
                    barred.update([word], *(pair for pair in self.twins if word in pair))
                    if len(drawn) == size:
                        return tuple(drawn)
        raise Refused(Reason.OUT_OF_WORDS)

    def _judge(self, got: tuple[str, ...], foul: bool) -> tuple[Self, list[Event]]:
        require(self.words, Reason.NOT_NOW)
        player, reader = self.queue[0], self.readers[self.queue[0]]
        sharers = (player,) if len(self.players) <= 2 else (player, reader)
        unjudged = Verdict(self.round, player, reader, (), self.words, False, False, dict.fromkeys(sharers, 0))
        game, verdict = self._rule(unjudged, got, foul)
        game, events = (replace(game, words=()), []) if self._climbs_on(verdict) else game._next_turn()
        return game, [verdict, *events]

    def _climbs_on(self, verdict: Verdict) -> bool:
        return self.is_solo and verdict.won and len(verdict.words) < HIGHEST_BID

    def _overrule(self, got: tuple[str, ...], foul: bool) -> tuple[Self, list[Event]]:
        if self.verdict is None:
            raise Refused(Reason.NOT_NOW)
        game, verdict = self._rule(replace(self.verdict, overruled=True), got, foul)
        events: list[Event] = []
        if verdict.round == self.round and self._climbs_on(verdict) != self._climbs_on(self.verdict):
            climbing = replace(game, phase=Phase.PLAYING, queue=self.players)
            game, events = (climbing, []) if verdict.won else climbing._next_turn()
        return game, [verdict, *events]

    def _rule(self, old: Verdict, got: tuple[str, ...], foul: bool) -> tuple[Self, Verdict]:
        require(set(got) <= set(old.words), Reason.NOT_ON_THE_LIST)
        size = len(old.words)
        missed = tuple(word for word in old.words if word not in got)
        won = not missed and not foul
        gains = dict.fromkeys(old.gains, stake(size) if won else 0 if self.is_solo else -stake(size))
        got = tuple(word for word in old.words if word in got)
        verdict = replace(old, got=got, missed=missed, foul=foul, won=won, gains=gains)
        game = self._scored({player: gain - old.gains[player] for player, gain in gains.items()}, old.round)
        lowest = min(size + 1, HIGHEST_BID) if won else 1
        if old.player in self.easy:
            game = replace(game, own_lowest_bids={**self.own_lowest_bids, old.player: lowest})
        elif old.round == self.round:
            game = replace(game, lowest_bid=lowest)
        return replace(game, verdict=verdict), verdict

    def _next_turn(self) -> tuple[Self, list[Event]]:
        game = replace(self, queue=self.queue[1:], words=())
        return (game, []) if game.queue else game._end_round()

    def _skip(self) -> tuple[Self, list[Event]]:
        return self._next_turn()

    def _join(self, player: str) -> Self:
        game = super()._join(player)
        game = replace(game, writers=self.writers | {player}) if self.has_real_hat else game
        return game._lined_up() if game.phase is Phase.PLAYING else game

    def _play_on_without(self, player: str) -> tuple[Self, list[Event]]:
        def stand_in(rememberer: str) -> str:
            following = self.left_of(player)
            return self.left_of(following) if following == rememberer else following

        game = replace(
            self._unseat(player),
            queue=tuple(other for other in self.queue if other != player),
            readers={
                rememberer: stand_in(rememberer) if reader == player else reader
                for rememberer, reader in self.readers.items()
                if rememberer != player
            },
            words=() if player == self.turn else self.words,
        )
        if player == self.turn == self.opener:
            game = replace(game, opener=self.left_of(player))
        return (game, []) if game.queue else game._end_round()
