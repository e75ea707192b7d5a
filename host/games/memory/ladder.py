"""How a game begins and ends for a player who is alone, and has only their own best to beat."""

from dataclasses import replace

from engine.memory import Memory
from host.display.finale import Finale
from host.games.base import Dialogue
from host.games.memory import remarks
from host.games.show.finale import give_awards
from host.lines import counted


def introduce(dialogue: Dialogue[Memory], round: int) -> None:
    if best := _best_before(dialogue):
        dialogue.announcer.say("memory.to_beat", words=counted(best, "word"))
    elif round == 1:
        dialogue.announcer.say("memory.ladder")


def was_climbed(dialogue: Dialogue[Memory]) -> bool:
    """Not so for a game that ended because everyone else left."""
    return dialogue.history.story[-1].before.is_solo


def finale(dialogue: Dialogue[Memory], usual: Finale) -> Finale:
    lines, top, best = dialogue.lines, _top_rung(dialogue), _best_before(dialogue)
    headline = lines("finale.shown_climbed" if top else "finale.shown_climbed_nowhere", words=counted(top, "word"))
    tally = lines("finale.best_ever" if best > top else "finale.best_yet", words=counted(best, "word"))
    return replace(usual, headline=headline, tally=tally if top or best else "")


def celebrate(dialogue: Dialogue[Memory]) -> None:
    context, top, shown = dialogue.context, _top_rung(dialogue), dialogue.finale()
    if top:
        context.channel.chime("FANFARE" if top >= _best_before(dialogue) and dialogue.flavour.is_wanted else "WIN")
    key = "finale.climbed" if top else "finale.climbed_nowhere"
    dialogue.announcer.say(key, words=counted(top, "word"), player=dialogue.game.players[0])
    dialogue.announcer.tell(shown.tally)
    give_awards(context, shown, dialogue.flavour)


def _top_rung(dialogue: Dialogue[Memory]) -> int:
    return remarks.top_rung(dialogue.game.players[0], remarks.verdicts_in(dialogue.history))


def _best_before(dialogue: Dialogue[Memory]) -> int:
    """This game's lists count too, once a later bid has put them past dispute."""
    return dialogue.context.settings.best_lists.get(dialogue.game.players[0].casefold(), 0)
