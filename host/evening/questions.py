"""Answers about the evening and its games. What only one game knows comes from that game's `Guide`."""

from functools import partial

from engine.game import MOST_PLAYERS, Phase
from host.context import Context
from host.conversation.command_stack import Command
from host.evening.plans import Plans
from host.lines import counted, listed
from host.phrases import load_grammar
from voice.heard import Heard


class Questions:
    def __init__(self, context: Context, plans: Plans) -> None:
        self._context = context
        self._announcer = context.announcer
        self._lines = context.lines
        self._plans = plans

    def by_intent(self) -> dict[str, Command]:
        say, plans = self._announcer.say, self._plans
        phrased = load_grammar().graphs
        return {
            "score": lambda heard: say("questions.no_score"),
            "whose_turn": self._whose_turn,
            "rules": self._rules,
            "about_games": self._about_games,
            "about_host": lambda heard: say(
                "questions.about_host_recording" if plans.is_recording else "questions.about_host"
            ),
            "who_is_playing": self._who_is_playing,
            "how_many_players": self._how_many_players,
            "rounds": self._rounds,
            **{f"about_{name}": partial(self._about, name) for name in plans.games if f"about_{name}" in phrased},
            **{intent: self._ask_the_games for guide in plans.guides().values() for intent in guide.answers()},
        }

    def _ask_the_games(self, heard: Heard) -> None:
        """The chosen game answers if it can. Any other is named, so that its answer is not taken for this one's."""
        able = {
            name: answer
            for name, guide in self._plans.guides().items()
            if (answer := guide.answers().get(heard.intent))
        }
        for name, answer in able.items():
            if self._plans.is_chosen(name) and (line := answer(heard)):
                self._announcer.tell(line)
                return
        for name, answer in able.items():
            if line := answer(heard):
                self._announcer.say("questions.in_game", game=name.title(), line=line)

    def _whose_turn(self, heard: Heard) -> None:
        names = self._context.roster.names
        self._announcer.say("questions.will_start" if names else "questions.nobody_yet", player=next(iter(names), None))

    def _rules(self, heard: Heard) -> None:
        if self._plans.chosen:
            self._announcer.say(self._plans.chosen.rules_line(self._context.roster.names))
        else:
            self._about_games(heard)

    def _about_games(self, heard: Heard) -> None:
        for name in self._plans.games:
            self._about(name, heard)

    def _about(self, name: str, heard: Heard) -> None:
        summary = self._lines("questions.about_game", game=name.title(), summary=self._plans.games[name].SUMMARY)
        self._announcer.tell(self._plans.guide(name).about() or summary)

    def _who_is_playing(self, heard: Heard) -> None:
        names = self._context.roster.names
        self._announcer.say("questions.playing" if names else "questions.nobody_yet", players=listed(names))

    def _how_many_players(self, heard: Heard) -> None:
        limits = (
            self._lines("questions.takes", game=name.title(), fewest=game.RULES[0].FEWEST_PLAYERS, most=MOST_PLAYERS)
            for name, game in self._plans.games.items()
        )
        seated = len(self._context.roster.names)
        self._announcer.tell(" ".join([*limits, self._lines("questions.seated", count=seated) if seated else ""]))

    def _rounds(self, heard: Heard) -> None:
        plans, say = self._plans, self._announcer.say
        if plans.dialogue:
            view = plans.dialogue.game.view()
            if view.phase is Phase.PLAYING:
                key = "questions.last_round" if view.round == view.rounds else "questions.this_round"
                say(key, round=view.round, rounds=view.rounds)
                self._announcer.tell(plans.dialogue.guide().left_of_round())
            elif view.round:
                say("questions.rounds_played", round=view.round, rounds=counted(view.rounds, "round"))
            else:
                say("questions.rounds_planned", rounds=counted(view.rounds, "round"))
        elif plans.rounds:
            say("questions.rounds_planned", rounds=counted(plans.rounds, "round"))
        else:
            players = len(self._context.roster.names)
            for name, guide in plans.guides().items():
                if plans.chosen is None or plans.is_chosen(name):
                    say("questions.in_game", game=name.title(), line=guide.usual_rounds(players))
