"""One ask that counts for nothing."""

from dataclasses import replace

from host.context import Context
from host.conversation.question import Question
from host.conversation.retries import ask
from host.games.couples.asks import complete_ask, usable_answers
from host.games.couples.panel import CardsInPlay, LastAsk
from host.games.couples.turns import SPELL_IT
from host.phrases.expectations import for_ask


def practise(context: Context) -> None:
    board, lines = context.board, context.lines
    player, *authors = context.roster.names
    seats = (replace(seat, role="asks", has_turn=True) if seat.name == player else seat for seat in board.scene.seats)
    board.update(seats=tuple(seats), panel=CardsInPlay(tuple(authors)))
    line = lines("couples.practice", player=player, author=authors[0])
    expectation = for_ask(context.roster.spoken)
    question = Question("ask", expectation, line, line, player, usable=usable_answers, last_resort=SPELL_IT)
    reply = ask(context.conversation, question)
    asks = (complete_ask(context, player, heard, expectation) for heard in reply.sure if heard.intent == "ask")
    if whole := next(asks, None):
        asked = lines("couples.shown_asked", player=player, author=whole.author, item=whole.said)
        board.update(panel=CardsInPlay(last_ask=LastAsk("open", player, asked, lines("couples.shown_practice"))))
        context.announcer.say("couples.practised", author=whole.author, item=whole.said).wait()
