"""Before a game: who is playing, and which game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from host.context import Context
from host.conversation.command_stack import Command
from host.conversation.question import Interrupted, Question, Reply
from host.conversation.retries import ask, confirm, wait_for_answer
from host.errors import BadInput
from host.evening.seating import Seating
from host.evening.table_plan import TablePlan
from host.games.base import Dialogue
from host.lines import listed
from host.phrases import load_grammar
from host.phrases.expectations import expecting
from host.players.expectations import for_names
from host.players.mend_terms import Stage
from host.players.names import split_names, tidy_name
from voice.heard import Heard

Games = Mapping[str, type[Dialogue[Any]]]

_MENDS = ("add_player", "leave")


class Lobby:
    def __init__(self, context: Context, games: Games, note_stage: Callable[[str], None]) -> None:
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._roster = context.roster
        self._games = games
        self._plan = TablePlan(context)
        self._seating = Seating(context, self._plan, note_stage)
        self._fewest = min(game.RULES[0].FEWEST_PLAYERS for game in games.values())
        self._said_early: Reply | None = None
        """An answer to "Which game?" that came before the question."""

    def show(self) -> None:
        self._plan.show()

    def seat_players(self, game: type[Dialogue[Any]] | None, broken_off_at: str) -> None:
        """Returns at once if an agreed table has enough for the game, or with None for any."""
        fewest = game.RULES[0].FEWEST_PLAYERS if game else self._fewest
        if broken_off_at:
            self._seating.carry_on(broken_off_at, fewest)
        if 0 < len(self._roster.names) < fewest:
            self._seating.fill_up(fewest)
        while len(self._roster.names) < fewest:
            self._seating.seat_players(fewest)

    def late_mends(self, game: type[Dialogue[Any]]) -> dict[str, Command]:
        """Commands for coming and going while a game is set up. They raise Interrupted if too few are left for it."""

        def mend(heard: Heard) -> None:
            if heard.intent == "leave":
                player, key = str(heard.slots["player"]), "table.leave"
            elif not (player := tidy_name(str(heard.slots.get("text") or ""))):
                self._announcer.say("table.join_whom")
                return
            else:
                key = "table.join"
            if confirm(self._conversation, self._lines(key, player=player)):
                self._seat_or_unseat(player, leaving=heard.intent == "leave")
            if len(self._roster.names) < game.RULES[0].FEWEST_PLAYERS:
                raise Interrupted

        return dict.fromkeys(_MENDS, mend)

    def _seat_or_unseat(self, player: str, *, leaving: bool) -> None:
        try:
            if leaving:
                self._roster.remove(player)
            else:
                player = self._roster.add(player)
        except BadInput as refusal:
            self._announcer.tell(str(refusal))
        else:
            self._plan.show()
            self._announcer.say("table.left" if leaving else "table.joined", player=player)

    def check_names(self) -> None:
        """Get a nickname for anyone whose name the recogniser could never report."""
        for name in self._roster.names:
            while name in self._roster.spoken and not self._context.channel.can_hear(self._roster.spoken[name]):
                line = self._lines("lobby.nickname", player=name)
                question = Question("names", for_names(self._roster.spoken), line, line, name, usable=_one_name)
                try:
                    self._roster.respell(name, str(ask(self._conversation, question).slots["text"]))
                except BadInput as refusal:
                    self._announcer.tell(str(refusal))

    def offer_another(self, commands: Collection[str]) -> bool:
        """Naming a game, or bringing someone to the table, is a yes."""
        expectation = expecting("yes", "no", *self._game_intents, "add_player", moment="more")
        hint, line = self._lines("table.yes_or_no"), self._lines("lobby.another_game")
        reply = ask(self._conversation, Question("yesno", expectation, hint, line, None, ("Yes", "No"), commands))
        self._said_early = None if reply.intent in ("yes", "no") else reply
        return reply.intent != "no"

    @property
    def _game_intents(self) -> tuple[str, ...]:
        return (*(f"play_{name}" for name in self._games), "play_any")

    def choose_game(self, played: Collection[str] = ()) -> tuple[type[Dialogue[Any]], bool]:
        """A game, and whether it was left to the host, which picks one that is not among those `played` tonight."""
        playable = [game for game in self._games.values() if game.RULES[0].FEWEST_PLAYERS == 1]
        if len(self._roster.names) == len(playable) == 1 and not played:
            return playable[0], True
        with self._roster.opened():
            while True:
                reply, self._said_early = self._said_early or self._ask_which_game(), None
                if reply is None:
                    self._seating.settle(self._plan.as_it_is(), self._fewest)
                elif reply.intent in ("names", *_MENDS):
                    self._mend(reply)
                else:
                    by_host = reply.intent == "play_any"
                    game = self._any_game(played) if by_host else self._games[reply.intent.removeprefix("play_")]
                    if len(self._roster.names) >= (fewest := game.RULES[0].FEWEST_PLAYERS):
                        for rule in load_grammar().interpret(reply.text, expecting(*game.CHOSEN_WITH), typed=True):
                            self._conversation.command_stack.available[rule.intent](rule)
                        return game, by_host
                    self._announcer.say("lobby.needs_more", game=game.NAME.title(), fewest=fewest)

    def _ask_which_game(self) -> Reply | None:
        """None if a phone changed the table first."""
        titles, seated = tuple(name.title() for name in self._games), self._roster.names
        question = Question(
            "game",
            expecting(*self._game_intents, *_MENDS, moment="game"),
            self._lines("lobby.which_game_hint", games=listed(titles, "or")),
            self._lines("lobby.which_game", games=listed(titles, "or")),
            choices=titles,
            usable=self._game_or_mend,
            until=lambda: self._roster.names != seated,
        )
        self._announcer.tell(question.line)
        while not question.until():
            if reply := wait_for_answer(self._conversation, question):
                return reply
        return None

    def _any_game(self, played: Collection[str]) -> type[Dialogue[Any]]:
        seated = len(self._roster.names)
        return min(self._games.values(), key=lambda game: (seated < game.RULES[0].FEWEST_PLAYERS, game.NAME in played))

    def _game_or_mend(self, reply: Reply) -> Sequence[Heard]:
        """The sentence is read whole, since it may hold two mends where an intent has room for one."""
        mend = self._plan.read(reply, Stage.SETTLED)
        changes = mend.names != self._roster.names or (mend.doubt and not reply.sure)
        meant = mend.unmistakable or (mend.understood and not reply.chatter)
        # "It's Couples" introduces nobody.
        titles = set(self._games) & {name.casefold() for name in mend.names}
        return [Heard("names")] if meant and changes and not titles else reply.sure

    def _mend(self, reply: Reply) -> None:
        if reply.intent == "names":
            self._seating.settle(self._plan.read(reply, Stage.SETTLED), self._fewest)
        elif reply.intent == "leave":
            player = str(reply.slots["player"])
            if confirm(self._conversation, self._lines("table.leave", player=player)):
                self._seating.settle(self._plan.without(player), self._fewest)
        elif text := reply.slots.get("text"):
            self._seating.settle(self._plan.with_another(tidy_name(str(text))), self._fewest)
        else:
            self._seating.take_newcomers(self._fewest)


def _one_name(reply: Reply) -> list[Heard]:
    names = split_names(reply.text, spoken=reply.utterance is not None) if reply.heard else []
    return [Heard("names", {"text": name}) for name in names[-1:]]
