"""While the table writes: who is waited for, whose turn it is at the keyboard, and when to start."""

import re
from collections.abc import Callable, Sequence

from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.retries import BASIC_COMMANDS, wait_for_answer
from host.conversation.timer import Timer
from host.display.board import Caption
from host.games.secret_writing.private_typing import PrivateTyping
from host.games.secret_writing.typed_lines import for_writing, is_from_keyboard, is_spelled_out
from host.lines import listed
from host.phrases import load_manners
from host.phrases.expectations import for_yes_no
from voice.heard import Heard

FEW_NAMES = 4
"""More are too long to say."""

_COMMANDS = (*BASIC_COMMANDS, "use_phones", "new_phone", "leave", "add_player", *sorted(load_manners().settings))
_OPEN_SECONDS = 15.0  # what nobody has taken up by then was only talk
_ENTER = "enter"
_FOR_THE_TABLE = re.compile(r"\bwe\b", re.IGNORECASE)


class WaitingRoom:
    """Its questions are not captioned: whoever thinks that their typing is hidden already would give it away."""

    def __init__(self, context: Context, game: str, is_called_off: Callable[[], bool] = lambda: False) -> None:
        self._context, self._game, self._is_called_off = context, game, is_called_off
        self._form, self._announcer, self._lines = context.form, context.announcer, context.lines
        self._offered: tuple[str, Timer] | None = None
        """Who has been told to press Enter, and until when that holds."""

    def wait(self) -> None:
        """Returns when the form has finished."""
        context, form = self._context, self._form
        self._announcer.tell(self._hint())
        while not (form.finish() or self._is_called_off()):
            before = form.waiting_for
            context.board.update(waiting_for=before)
            if reply := self._listen(before):
                self._caption(reply)
                if reply.intent != "ready":
                    self._to_the_keyboard(reply)
                elif self._start(reply):
                    return
            form.seat(context.roster.names)
            if (waiting := form.waiting_for) and set(before) != set(waiting):
                context.board.update(waiting_for=waiting)
                self._announcer.say("writing.waiting_for", players=self._named(waiting))

    def _hint(self) -> str:
        return self._lines("writing.write_on_phones" if self._context.sharing.phones else "writing.write_at_laptop")

    def _listen(self, waiting: tuple[str, ...]) -> Reply | None:
        form, roster = self._form, self._context.roster
        question = Question(
            "ready",
            for_writing(),
            self._hint(),
            choices=("We're ready",),
            only_commands=_COMMANDS,
            captioned=False,
            patient=True,
            usable=self._usable,
            until=lambda: (
                not waiting or form.waiting_for != waiting or form.writers != roster.names or self._is_called_off()
            ),
        )
        return wait_for_answer(self._context.conversation, question)

    def _usable(self, reply: Reply) -> Sequence[Heard]:
        if not is_from_keyboard(reply):
            return [heard for heard in reply.sure if heard.intent != "player" or self._needs_keyboard(heard)]
        if not reply.text and self._offered and self._offered[1].seconds_left(self._context.channel) > 0:
            return [Heard(_ENTER, {"player": self._offered[0]})]
        return [heard for heard in reply.sure if is_spelled_out(heard, reply.text, self._context.roster.spoken)]

    def _needs_keyboard(self, heard: Heard) -> bool:
        """Any other name is only table talk."""
        player = heard.slots["player"]
        return player in self._form.waiting_for and player not in self._context.sharing.seated

    def _caption(self, reply: Reply) -> None:
        if reply.text:
            self._context.output.emit("heard", text=reply.text)
            self._context.board.caption(Caption("table", reply.text))

    def _to_the_keyboard(self, reply: Reply) -> None:
        """Only a key opens private typing, since any name may be heard in passing."""
        player, self._offered = str(reply.slots["player"]), None
        if player not in self._form.writers:
            return
        if player in self._context.sharing.seated and self._form.saved.sheet(player).has_phone_rows:
            self._announcer.say("writing.on_a_phone", player=player)
        elif is_from_keyboard(reply):
            PrivateTyping(self._context, self._game, player, named=reply.intent != _ENTER).run()
        else:
            speech = self._announcer.say("writing.press_enter", player=player)
            self._offered = player, Timer.after(speech, _OPEN_SECONDS)

    def _start(self, reply: Reply) -> bool:
        """False if the table would rather wait. Whoever begins to write meanwhile is asked about in turn."""
        form = self._form
        passed_over = set(form.saved.writers_at("blank"))
        if reply.utterance:
            # "I'm done" may be about one player, or about dinner, and the host cannot see who is still thinking.
            for_all = _FOR_THE_TABLE.search(reply.text)
            passed_over = passed_over - self._context.sharing.seated if for_all else set()
        agreed: set[str] = set()
        while not form.finish(not_begun=passed_over, unfinished=agreed):
            busy = [player for player in form.saved.writers_at("writing") if player not in agreed]
            unfinished = [player for player in form.waiting_for if player in busy or player not in passed_over | agreed]
            if unfinished and not self._starts_anyway(unfinished, busy):
                return False
            agreed.update(set(unfinished).intersection(form.waiting_for))
        return True

    def _starts_anyway(self, unfinished: Sequence[str], busy: Sequence[str]) -> bool:
        context, form = self._context, self._form
        key = "still_writing" if busy else "not_begun"
        named = busy or unfinished
        line = self._lines(f"writing.{key}" if len(named) == 1 else f"writing.{key}_many", players=self._named(named))
        lapse = Timer.after(self._announcer.tell(line), _OPEN_SECONDS)

        def all_in() -> bool:
            return set(unfinished).isdisjoint(form.waiting_for)

        question = Question(
            "yesno",
            for_yes_no(),
            self._lines("table.yes_or_no"),
            line,
            choices=("Yes", "No"),
            only_commands=BASIC_COMMANDS,
            captioned=False,
            patient=True,
            # A "yes" from some other conversation must not start the game.
            usable=lambda reply: [heard for heard in reply.sure if not (heard.loose and reply.utterance)],
            until=lambda: all_in() or (context.channel.listens and lapse.is_up(context.channel)),
        )
        if reply := wait_for_answer(context.conversation, question):
            self._caption(reply)
        starts = reply.intent == "yes" if reply else all_in()
        if not starts:
            self._announcer.say("writing.will_wait")
        return starts

    def _named(self, players: Sequence[str]) -> str:
        return listed(players) if len(players) <= FEW_NAMES else self._lines("writing.several", count=len(players))
