"""The moment after a match on paper. The host has invited the couple and gone on, and still has an ear for it."""

import contextlib
from collections.abc import Callable, Iterator

from engine.couples import terms
from engine.couples.paper import PaperCouples
from engine.couples.rules import Couples
from engine.table import Move
from host.conversation.question import Reply
from host.games.base import Dialogue
from host.games.couples.answers import is_a_set_verdict, verdict_in
from host.games.couples.naming import Named, Naming, Wording, is_a_cheer, is_a_usual_thing
from host.phrases import load_grammar
from voice.grammar.tokens import written_words

# For speech, in seconds after the host's verdict. Typing is slow, and counts until the next move.
OPEN_SECONDS = 20.0
OPEN_TO_A_BARE_WORD_SECONDS = 6.0

_LONGEST_REACTION_WORDS = 3  # shorter than nearly any ask
_WORDS = ("yes", "no", "ready")


class Invitation:
    def __init__(self, dialogue: Dialogue[Couples], is_move_under_way: Callable[[], bool]) -> None:
        self._dialogue = dialogue
        self._context = dialogue.context
        self._is_move_under_way = is_move_under_way
        self._report: Move | None = None
        self._verdict = dialogue.announcer.speech

    @contextlib.contextmanager
    def heeded(self) -> Iterator[None]:
        """At any question: a round's last match is followed by "Another round?"."""
        conversation = self._context.conversation
        before, conversation.takes_remark = conversation.takes_remark, self._takes
        try:
            yield
        finally:
            conversation.takes_remark = before

    def open(self, couple: Named | None) -> None:
        """Called when a report has been announced, with the couple if that came with the answers."""
        self._report, self._verdict = self._dialogue.history.last_step, self._dialogue.announcer.speech
        if couple and self._match:
            self._dialogue.make(terms.NameCouple(couple.item, couple.partner))

    @property
    def _match(self) -> terms.Matched | None:
        game = self._dialogue.game
        return game.just_won if isinstance(game, PaperCouples) else None

    def _takes(self, reply: Reply) -> bool:
        if not self._is_open(reply):
            return False
        named = self._couple_in(reply)
        if named and self._is_news(named, reply):
            self._dialogue.make(terms.NameCouple(named.item, named.partner))
        if named:
            # "Yes, salt and pepper" is no answer to "Another round?". A move in the same breath stands.
            return not any(heard.intent not in _WORDS and (named.rest or not heard.loose) for heard in reply.sure)
        return self._is_only_a_reaction(reply)

    def _is_open(self, reply: Reply) -> bool:
        if self._report is None or self._dialogue.history.last_step is not self._report:
            return False
        busy = self._is_move_under_way() or self._context.announcer.is_digressing
        return not (busy or reply.addressed) and self._is_within(OPEN_SECONDS, reply)

    def _is_within(self, seconds: float, reply: Reply) -> bool:
        return reply.utterance is None or reply.start < self._verdict.ends_at + seconds

    def _couple_in(self, reply: Reply) -> Named | None:
        if self._match is None:
            return None
        item = self._dialogue.game.matches[-1].item
        named = Naming(item, self._context.roster.spoken, typed=reply.utterance is None).find(reply.text)
        if named is None or named.wording is Wording.WITH_THE_CARD or self._only_sounds_like_an_answer(reply):
            return named
        if reply.sure and (named.wording is Wording.BARE or not named.rest):
            return None  # those very words are a move or a command
        if named.wording is Wording.FRAMED:
            return named
        # A typed line may be a script's, which goes on to answer the host's check of it.
        understood = any(heard.likely or reply.utterance is None for heard in reply.heard)
        alone = load_grammar().conventions.is_idle(named.rest) or verdict_in(self._context, named.rest, awaited=False)
        return named if alone and not understood and self._is_within(OPEN_TO_A_BARE_WORD_SECONDS, reply) else None

    def _only_sounds_like_an_answer(self, reply: Reply) -> bool:
        """Begun before "Another round?" was asked, "Pepper, of course" is no yes."""
        is_early = reply.utterance is not None and reply.start < self._context.announcer.last_line_began
        return is_early and bool(reply.sure) and all(heard.intent in _WORDS for heard in reply.sure)

    def _is_news(self, named: Named, reply: Reply) -> bool:
        """Others repeat a couple, and may be heard worse, so a name gives way only to a better one."""
        earlier = self._match and self._match.partner
        if not earlier:
            return True
        corrects = load_grammar().conventions.takes_something_back(reply.text)
        better = reply.utterance is None or (is_a_usual_thing(named.partner) and not is_a_usual_thing(earlier))
        return named.partner != earlier and (corrects or (better and named.wording is not Wording.BARE))

    def _is_only_a_reaction(self, reply: Reply) -> bool:
        """A cheer, the verdict over again, or a word or two that may have been the couple. None is a failed ask."""
        if reply.utterance is None or not self._is_within(OPEN_TO_A_BARE_WORD_SECONDS, reply):
            return False
        if all(heard.intent == "claim" and heard.loose for heard in reply.heard) and is_a_set_verdict(reply.text):
            return True
        if self._only_sounds_like_an_answer(reply) and all(heard.loose for heard in reply.sure):
            return True
        if reply.sure or any(heard.likely or heard.intent == "ask" for heard in reply.heard):
            return False
        brief = self._match is not None and len(written_words(reply.text)) <= _LONGEST_REACTION_WORDS
        return brief or is_a_cheer(reply.text) or verdict_in(self._context, reply.text) is not None
