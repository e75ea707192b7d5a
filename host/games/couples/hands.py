"""Looking at a dealt hand in private, at the laptop."""

from host.context import Context
from host.conversation.question import Question
from host.conversation.retries import BASIC_COMMANDS
from host.conversation.timer import Timer
from host.games.couples.panel import OwnCards
from host.phrases.expectations import expecting

LOOK_SECONDS = 90


def look_at_hand(context: Context, player: str) -> None:
    if not context.output.keeps_secrets:
        context.announcer.say("couples.no_private_screen")
        return
    own = OwnCards.on_board(context.board, player)
    lines = [f"{card.number}. {card.author}'s {card.item}" for card in own.hand] or ["No cards."]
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
