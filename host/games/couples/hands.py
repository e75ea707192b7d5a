"""Looking at a dealt hand in private, at the laptop."""

from engine.couples.dealt import DealtCouples
from engine.couples.rules import Couples
from host.context import Context
from host.conversation.question import Question
from host.conversation.retries import BASIC_COMMANDS
from host.conversation.timer import Timer
from host.games.couples.panel import HeldCard, OwnCards
from host.phrases.expectations import expecting

LOOK_SECONDS = 90


def bare_commands(game: Couples) -> tuple[str, ...]:
    """On paper, "show me your cards" is said to a neighbour."""
    return ("look",) if isinstance(game, DealtCouples) else ()


def look_at_hand(context: Context, player: str) -> None:
    if not context.output.keeps_secrets:
        context.announcer.say("couples.no_private_screen")
        return
    own = OwnCards.on_board(context.board, player)
    lines = [_listed(card) for card in own.hand] or ["No cards."]
    if any(card.passed_by for card in own.hand):
        lines.append("These numbers are new.")
    lines += ["", "The couples in your name:", *(f"{first} and {second}" for first, second in own.written)]
    warning = context.announcer.say("couples.look_away", player=player)
    warning.wait()
    hint, done = context.lines("couples.looking_hint"), expecting("ready", "hide", moment="ready")
    looking = Question("ready", done, hint, "", player, ("Done",), BASIC_COMMANDS, captioned=False, patient=True)
    try:
        context.output.reveal(f"{player}'s hand", lines)
        for reply in context.conversation.hear(looking, Timer.after(warning, LOOK_SECONDS)):
            if reply.sure or not reply.utterance:
                break
    finally:
        context.output.conceal()
    context.announcer.say("couples.hidden")


def _listed(card: HeldCard) -> str:
    mark = f"NEW from {card.passed_by}: " if card.passed_by else ""
    return f"{card.number}. {mark}{card.author}'s {card.item}"
