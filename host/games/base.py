"""What the dialogue of every game does: make moves, save them, announce them, and see the game to its winner."""

import argparse
import contextlib
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from operator import attrgetter
from typing import Any, ClassVar, Generic

from engine import table
from engine.game import Game, Phase
from engine.history import G, History, Made
from engine.race import Race
from engine.table import Event, Move, OnUndo
from host.channels.piped import EndOfInput
from host.context import Context, Quit
from host.conversation.command_stack import Command
from host.conversation.question import Interrupted, Question
from host.conversation.retries import ask, wait_for_answer
from host.display.board import Seat, Secrets
from host.display.finale import Finale
from host.display.panel import Panel
from host.games import announcements
from host.games.bookmarks import Bookmarks
from host.games.guide import Guide, Options
from host.games.show import finale
from host.games.show.awards import Contest
from host.games.show.flavour import Flavour
from host.games.show.lead import lead_news
from host.phrases.expectations import for_yes_no
from host.saving import journal
from host.saving.checking import options_beside
from host.saving.journal import SavedGame

__all__ = ["Dialogue", "Options", "offer"]


class Dialogue(ABC, Generic[G]):
    NAME: ClassVar[str]
    """The subcommand, the group of lines, and with `play_` in front the intent that chooses it in the lobby."""
    SUMMARY: ClassVar[str]
    RULES: ClassVar[tuple[type[Game], ...]]
    ENDS_A_TURN: ClassVar[tuple[type[Event], ...]]
    GUIDE: ClassVar[type[Guide[Any]]] = Guide
    """Answers questions and takes house rules, in the lobby too."""
    CHOSEN_WITH: ClassVar[tuple[str, ...]] = ()
    """House rules that may be said in the same breath as the choice of this game."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for rules in vars(cls).get("RULES", ()):
            journal.expect(cls.NAME, rules, options_beside(cls))

    @staticmethod
    @abstractmethod
    def add_flags(parser: argparse._ActionsContainer) -> None: ...

    @staticmethod
    @abstractmethod
    def read_flags(flags: argparse.Namespace, players: Sequence[str]) -> Options:
        """The house rules and the contents of any files, fit for JSON. Raises BadInput. `players` may be empty."""

    @staticmethod
    @abstractmethod
    def set_up(context: Context, options: Options, *, chatty: bool) -> tuple[type[Game], dict[str, Any]]:
        """The rules to play by and their arguments, bar players and seed. Only a `chatty` set-up asks questions."""

    @staticmethod
    @abstractmethod
    def practise(context: Context) -> None:
        """One unscored turn."""

    @classmethod
    def rules_line(cls, players: Sequence[str]) -> str:
        """The key of the line that explains the game to this table."""
        return f"{cls.NAME}.rules"

    def __init__(self, context: Context, saved: SavedGame) -> None:
        self.context = context
        self.conversation = context.conversation
        self.announcer = context.announcer
        self.lines = context.lines
        self.options = saved.opening.options
        self.history: History[G] = saved.history
        self.bookmarks = Bookmarks(context, saved.journal, self.game.seed)
        self.flavour = Flavour(context, self.game.seed)
        self.race = Race.of(self.history.story)
        self.lead_news = ""
        """Told after a move's events, unless one of them takes it."""
        self._journal = saved.journal
        self._kept: dict[str, Any] = {"spoken": saved.opening.spoken, "sharing": saved.opening.sharing}
        self._saving_news = announcements.SavingNews(context, saved.journal)
        self._replaced, self._settled = list(saved.opening.replaced), saved.opening.settled
        self._decided_mid_move = 0
        self._offering_a_round = False

    @property
    def game(self) -> G:
        return self.history.game

    @property
    def rules_said(self) -> Options:
        """The house rules that the table has changed in this game."""
        return {name: self.options.get(name) for rule in self._replaced for name in rule.keys() - {"rounds"}}

    def play(self) -> None:
        self.show()
        self.bookmarks.remind()
        try:
            while self.game.phase is not Phase.OVER:
                with contextlib.suppress(Interrupted):
                    self._play_on()
        except (Quit, EndOfInput):
            self._journal.catch_up()
            self._saving_news.tell()
            raise
        finally:
            self._journal.catch_up()

    def _play_on(self) -> None:
        self._decided_mid_move = 0
        if self.game.phase is Phase.PLAYING:
            self.context.name_new_phones()
            self.take_turn()
        elif self._has_a_round_to_come or self._wants_another_round():
            self.start_round()
        else:
            self.make(table.Finish())

    @property
    def _has_a_round_to_come(self) -> bool:
        return self.game.round < self.game.rounds or self.bookmarks.has_agreed_to_round(self.game.round + 1)

    @abstractmethod
    def start_round(self) -> None: ...

    @abstractmethod
    def take_turn(self) -> None:
        """Play on from whatever state the game is in."""

    @abstractmethod
    def commands(self) -> dict[str, Command]:
        """This game's own commands."""

    @abstractmethod
    def seat(self, player: str) -> Seat: ...

    @abstractmethod
    def secrets(self, player: str) -> Secrets: ...

    def bare_commands(self) -> tuple[str, ...]:
        """Commands that need no "game master" between turns."""
        return ()

    def panel(self) -> Panel:
        """What the screens show of this game alone."""
        return Panel()

    def contests(self) -> Iterable[Contest]:
        """What the finale's awards are chosen from, the most telling first."""
        return ()

    def finale(self) -> Finale:
        return finale.compose(self.context, self.game, self.race, self.contests())

    def celebrate(self) -> None:
        finale.keep_result(self.context, self.game)
        finale.crown(self.context, self.game, self.flavour)
        finale.give_awards(self.context, self.finale(), self.flavour)
        self.look_back()
        finale.give_tally(self.context, self.finale())

    def look_back(self) -> None:
        """A game's own part of the finale."""

    def another_round(self) -> tuple[str, str]:
        """The offer of one, and its hint."""
        return self.lines("table.another_round"), self.lines("table.another_round_hint")

    def close(self) -> None:
        """Called when the game ends or the table quits."""

    def guide(self) -> Guide[G]:
        return self.GUIDE(self.context, self.options, self.game)

    def after_new_rules(self) -> None:
        """Called once a change is announced. Raises Interrupted if the open question no longer fits."""
        if self._offering_a_round and self.game.round < self.game.rounds:
            raise Interrupted

    def change_rules(self, changes: Options) -> None:
        """House rules are saved with the game, and outlast the undoing of a turn."""
        now = {**self.options, "rounds": self.game.rounds}
        self._replaced.append({name: now.get(name) for name in changes})
        self._decided_mid_move += self.has_move_under_way()
        self._save_rules(changes)

    def take_back_rule(self) -> bool:
        """False unless a house rule is the very last thing that was decided."""
        if len(self._replaced) <= self._settled:
            return False
        self._decided_mid_move -= bool(self._decided_mid_move)
        self._save_rules(self._replaced.pop())
        return True

    def _save_rules(self, changes: Options) -> None:
        self.options |= {name: changes[name] for name in changes.keys() - {"rounds"}}
        if "rounds" in changes:
            self.make(table.SetRounds(changes["rounds"]))
        self._journal.amend(options=self.options, replaced=self._replaced)
        self._after_saving()

    def _settle_rules(self) -> None:
        if self._settled != len(self._replaced):
            self._settled = len(self._replaced)
            self._journal.amend(settled=self._settled)

    def play_by(self, rules: type[G]) -> None:
        """Change to another of the game's `RULES`, between rounds."""
        self.history.play_by(rules)
        self._journal.amend(rules=rules.__name__)
        self._after_saving()

    def make(self, move: Move) -> None:
        """Make a move, or raise Refused. It is saved before anyone hears of it."""
        assert isinstance(move, self.game.MOVES), "a journal can replay only the moves that the game lists"
        events, before = self.history.apply(move), self.race
        if move.on_undo not in (OnUndo.STANDS, OnUndo.UNCOUNTED):
            self._settle_rules()
            self._decided_mid_move += self.has_move_under_way()
        self._journal.move(move)
        self._after_saving()
        for event in events:
            self.context.output.emit(_snake_case(type(event).__name__), **asdict(event))
            if event is events[0] and any(isinstance(each, (*self.ENDS_A_TURN, table.Awarded)) for each in events):
                self.report_scores()
        has_scored = len(self.race.standings) > len(before.standings) and self.game.phase is not Phase.OVER
        self.lead_news = lead_news(self.lines, self.race) if has_scored and not self.game.is_solo else ""
        for event in events:
            self.announce(event)
        self.announcer.tell(self.take_lead_news())

    def take_lead_news(self) -> str:
        news, self.lead_news = self.lead_news, ""
        return news

    def has_move_under_way(self) -> bool:
        """Whether the table is in the middle of reporting a move. An undo then drops that, and no more."""
        return False

    @property
    def is_only_reporting(self) -> bool:
        """Whether a move is under way, and the table has decided nothing since it began."""
        return self.has_move_under_way() and not self._decided_mid_move

    def take_back(self) -> Made[G]:
        """Take back the last thing that the table did, or raise Refused."""
        made = self.history.take_back()
        self.bookmarks.agree_to_round(None)
        self._decided_mid_move -= bool(self._decided_mid_move)
        self._journal.undo()
        self._after_saving()
        self.context.output.emit("undone")
        self.report_scores()
        return made

    def undo(self) -> Move:
        return self.take_back().move

    def report_scores(self) -> None:
        self.context.output.emit("scores", scores=self.game.view().scores)

    def announce(self, event: Event) -> None:
        """A game says its own events, and leaves the rest to this."""
        if isinstance(event, table.GameOver):
            self.context.board.update(winners=event.winners)
            self.celebrate()
        elif isinstance(event, table.RoundOver):
            takes_lead = self.race.holders[-1:] == (frozenset(event.best),) and bool(self.take_lead_news())
            announcements.end_round(self.announcer, self.game, event, takes_lead=takes_lead)
        else:
            announcements.announce(self.context, self.game, event)

    def say_scores(self, *, briefly: bool = False) -> None:
        announcements.say_scores(self.announcer, self.game.view().scores, briefly=briefly)

    def show(self) -> None:
        game, view = self.game, self.game.view()
        finished_rounds = view.round - (view.phase is Phase.PLAYING)
        self.context.board.update(
            secrets={player: self.secrets(player) for player in game.players},
            title=self.NAME.title(),
            status="over" if view.phase is Phase.OVER else "playing",
            round=view.round,
            rounds=view.rounds,
            seats=tuple(map(self.seat, game.players)),
            scores_by_round=tuple(game.scores_after(round + 1) for round in range(finished_rounds)),
            finale=self.finale() if view.phase is Phase.OVER else None,
            panel=self.panel(),
        )

    @property
    def former_players(self) -> dict[str, str]:
        """Those who have left, with their spoken forms."""
        return {name: spoken for name, spoken in self._kept["spoken"].items() if name not in self.game.players}

    def keep_table(self) -> None:
        """Save how names are said and whether phones are in use, if either has changed."""
        sharing = self.context.sharing
        now = {
            "spoken": {**self._kept["spoken"], **self.context.roster.spoken},
            "sharing": {"phones": sharing.phones, "screen": sharing.screen_url is not None},
        }
        if now != self._kept:
            self._kept = now
            self._journal.amend(**now)

    def _after_saving(self) -> None:
        self.race = Race.of(self.history.story)
        self.keep_table()
        self.context.roster.seat({name: self._kept["spoken"].get(name, name) for name in self.game.players})
        self.show()
        self._saving_news.tell()

    @property
    def is_saved(self) -> bool:
        """It looks at the disk first, and writes what is missing there."""
        self._journal.catch_up()
        return self._journal.trouble is None

    def _wants_another_round(self) -> bool:
        line, hint = self.another_round()
        question = Question(
            "yesno",
            for_yes_no(moment="more"),
            hint,
            line,
            choices=("Yes", "No"),
            bare_commands=self.bare_commands(),
        )
        self._offering_a_round = True
        try:
            agreed = ask(self.conversation, question).intent == "yes"
        finally:
            self._offering_a_round = False
        if agreed:
            self.bookmarks.agree_to_round(self.game.round + 1)
        return agreed

    # The names that release 91afcf4 had for these.
    party = property(attrgetter("context"))
    stage = property(attrgetter("conversation"))


def offer(context: Context, key: str, is_settled: Callable[[], bool]) -> bool | None:
    """A yes or no for `set_up`. None if a house rule settled it first. A resumed evening does not ask it again."""
    if is_settled():
        return None
    answers: dict[str, bool] = context.tonight.notes.setdefault("answers", {})
    if key in answers:
        return answers[key]
    line, hint = context.lines(key), context.lines("table.yes_or_no")
    question = Question("yesno", for_yes_no(), hint, line, choices=("Yes", "No"), until=is_settled)
    context.announcer.tell(line)
    while not is_settled():
        if reply := wait_for_answer(context.conversation, question):
            answers[key] = reply.intent == "yes"
            return answers[key]
    return None


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
