"""Changing how we play, by voice. The rounds are every game's; all else is ruled on by a game's `Guide`."""

from engine.game import MOST_ROUNDS, Phase
from host.context import Context
from host.conversation.command_stack import Command
from host.evening.plans import Plans
from host.games.guide import Ruling
from host.lines import counted
from voice.heard import Heard


class HouseRules:
    def __init__(self, context: Context, plans: Plans) -> None:
        self._announcer = context.announcer
        self._lines = context.lines
        self._plans = plans

    def by_intent(self) -> dict[str, Command]:
        guides = self._plans.guides().values()
        return {
            "set_rounds": self._set_rounds,
            **{intent: self._rule for each in guides for intent in each.house_rules()},
        }

    def _set_rounds(self, heard: Heard) -> None:
        rounds, dialogue, say = heard.slots.get("number"), self._plans.dialogue, self._announcer.say
        if not isinstance(rounds, int) or not 1 <= rounds <= MOST_ROUNDS:
            say("questions.rounds_limits", most=MOST_ROUNDS)
        elif dialogue is None:
            self._plans.rounds_said = rounds
            say("questions.rounds_set", rounds=counted(rounds, "round"))
        elif rounds < (begun := dialogue.game.round):
            say("questions.too_few_rounds", round=begun)
        else:
            dialogue.change_rules({"rounds": rounds})
            last = rounds == begun and dialogue.game.phase is Phase.PLAYING
            say("questions.rounds_set_last" if last else "questions.rounds_set", rounds=counted(rounds, "round"))
            dialogue.after_new_rules()

    def _rule(self, heard: Heard) -> None:
        """It is for the chosen game if that has such a rule, and otherwise for every game that has."""
        plans = self._plans
        able = {name: rule for name, guide in plans.guides().items() if (rule := guide.house_rules().get(heard.intent))}
        names = [name for name in able if plans.is_chosen(name)] or list(able)
        rulings = {name: able[name](heard) for name in names}
        for name, ruling in rulings.items():
            self._keep(name, ruling)
        name, ruling = next(iter(rulings.items()))
        if not ruling.changes:
            self._announcer.tell(ruling.line)
        elif not plans.is_chosen(name) and len(rulings) == 1:
            self._announcer.say("questions.for_game", rule=ruling.line, game=name.title())
        elif plans.dialogue:
            self._announcer.say(f"questions.starting_{ruling.starting}", rule=ruling.line)
            plans.dialogue.after_new_rules()
        else:
            self._announcer.say("questions.agreed", rule=ruling.line)

    def _keep(self, name: str, ruling: Ruling) -> None:
        plans = self._plans
        if not ruling.changes:
            return
        if plans.dialogue and plans.is_chosen(name):
            plans.dialogue.change_rules(ruling.changes)
            return
        plans.said[name] |= ruling.changes
        if plans.setting_up is not None and plans.is_chosen(name):
            plans.setting_up |= ruling.changes
