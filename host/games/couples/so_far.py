"""What a paper table has said so far about one ask or claim."""

from dataclasses import replace

from engine.couples.terms import Card
from host.context import Context
from host.conversation.question import Reply
from host.games.couples.answers import holder_beside_verdict, read_answers, verdict_in
from host.games.couples.naming import Named, Naming, Wording, is_a_usual_thing
from voice.heard import Heard


class SoFar:
    def __init__(self, context: Context, asker: str, card: Card | None) -> None:
        """A claim has no `card`."""
        self.held: bool | None = None
        self.holder: str | None = None
        self.match: bool | None = None
        self.couple: Named | None = None
        self._context = context
        self._asker = asker
        self._item = card.item if card else None

    def answers_in(self, reply: Reply) -> list[Heard]:
        """While the holder is awaited. Beside a couple the rest is read alone, as odd words sway the classifier."""
        named = self._couple_in(reply)
        answer = replace(reply, text=named.rest) if named else reply
        return read_answers(self._context, answer, self._asker, awaited=True)

    def verdict_in(self, reply: Reply) -> list[Heard]:
        named = None if reply.sure else self._couple_in(reply)
        verdict = named and named.rest and verdict_in(self._context, named.rest)
        return [verdict] if verdict else list(reply.sure)

    def news_in(self, reply: Reply) -> list[Heard]:
        """A verdict, or another holder."""
        answers = [*holder_beside_verdict(self._context, reply), *self.verdict_in(reply)]
        # In "No, Bob has it" the no is about the holder.
        corrects = any(heard.intent == "has_it" and heard.slots["player"] != self.holder for heard in answers)
        news = (heard for heard in answers if heard.slots.get("player", "") != self.holder)
        return [heard for heard in news if not (corrects and heard.intent == "no")]

    def note(self, reply: Reply) -> None:
        """Of a reply whose answers have been read."""
        for heard in reply.sure:
            match heard.intent:
                case "has_it" | "player":
                    self.held, self.holder = True, str(heard.slots["player"])
                case "is_match" | "no_match":
                    self.match = heard.intent == "is_match"
                case "yes" | "no" if self.holder:
                    self.match = heard.intent == "yes"
                case "have_it" | "yes":
                    self.held = True
                case "nobody" | "no" if not self.held and (speaks_for_all(reply) or heard.intent == "nobody"):
                    self.held = False
        if reply.sender and self.held and not self.holder:
            self.holder = reply.sender
        if self.match:
            self.note_couple(reply)

    def note_couple(self, reply: Reply) -> None:
        self.couple = self._couple_in(reply) or self.couple

    def _couple_in(self, reply: Reply) -> Named | None:
        """A bare word counts only beside an answer: "Yes, pepper!"."""
        named = Naming(self._item, self._context.roster.spoken, typed=reply.utterance is None).find(reply.text)
        is_plain = named and (named.wording is not Wording.BARE or (named.rest and is_a_usual_thing(named.partner)))
        return named if is_plain else None


def speaks_for_all(reply: Reply) -> bool:
    """A "no" is one player's answer. Only the bare word, typed at the laptop, is the whole table's."""
    return reply.utterance is None and reply.sender is None and reply.text.strip().casefold() == "no"
