"""Spoken asks on paper that the host was unsure of. The table has heard them, and what it says next may settle them."""

from host.conversation.question import Reply
from voice.grammar.tokens import written_words
from voice.heard import Heard

_ANSWERING_SECONDS = 6.0  # after an ask, in which its holder speaks up
_SHORTEST_ASK_WORDS = 3


class MissedAsks:
    """Those of one turn."""

    def __init__(self) -> None:
        self._by_start: dict[float, Reply] = {}

    def note(self, reply: Reply) -> None:
        """Of a reply that held no move. Noting it twice does no harm."""
        could_be_one = _ask_in(reply) or len(written_words(reply.text)) >= _SHORTEST_ASK_WORDS
        if reply.utterance and not reply.sure and could_be_one:
            self._by_start[reply.start] = reply

    def said_twice(self, reply: Reply) -> list[Heard]:
        """An odd card may be doubted however clearly it is said, and its asker must not be stuck for that."""
        ask = _ask_in(reply)
        earlier = (_ask_in(each) for start, each in self._by_start.items() if start != reply.start)
        return [ask] if ask and any(each and _card(each) == _card(ask) for each in earlier) else []

    def answered_by(self, reply: Reply) -> Reply | None:
        """The one that this holder's answer came hard upon."""
        holds = reply.utterance and any(heard.intent in ("have_it", "has_it") for heard in reply.sure)
        last = next(reversed(self._by_start.values()), None)
        return last if holds and last and reply.start - last.end < _ANSWERING_SECONDS else None

    def is_answer_to_a_question(self, reply: Reply) -> bool:
        """Then it is no late answer to the ask before. If it was one after all, it counts when it is said again."""
        missed = self.answered_by(reply)
        return missed is not None and ("?" in missed.text or any(heard.intent == "ask" for heard in missed.heard))

    def borne_out_by(self, reply: Reply) -> list[Heard]:
        missed = self.answered_by(reply)
        return [ask] if missed and (ask := _ask_in(missed)) else []


def _ask_in(reply: Reply) -> Heard | None:
    whole = (heard for heard in reply.heard if heard.intent == "ask" and {"player", "item"} <= heard.slots.keys())
    return next(whole, None)


def _card(ask: Heard) -> tuple[object, str]:
    return ask.slots["player"], str(ask.slots["item"]).casefold()
