"""What a reply says about an ask on paper. One breath may hold the holder, the verdict and the couple."""

from dataclasses import replace

from host.context import Context
from host.conversation.question import Reply
from host.games.couples.clauses import clause_starts, trimmed
from host.phrases import load_classifier, load_grammar
from host.phrases.expectations import PAPER_ANSWERS, expecting
from voice.grammar.tokens import words_of
from voice.heard import Heard
from voice.understanding import understand

VERDICTS = ("is_match", "no_match")
HOLDERS = ("has_it", "player")
ABOUT_THE_MATCH = frozenset({"match", "matches", "matched", "matching", "pair", "couple", "together", "wrong"})

_JOINTS = ("and", "but", "so")
_MYSELF = frozenset({"i", "me"})


def read_answers(context: Context, reply: Reply, asker: str, *, awaited: bool = False) -> list[Heard]:
    """The sure answers, in the order said."""
    # The host says back the holder that it took, so asking first about a likely one would say it twice.
    likely = (heard for heard in reply.heard if heard.likely and heard.intent == "has_it" and awaited)
    answers = list(reply.sure) or [replace(heard, sure=True, likely=False) for heard in likely]
    intents = {heard.intent for heard in answers}
    if intents.isdisjoint(HOLDERS) or intents.isdisjoint(VERDICTS):
        answers = _bundle(context, reply) or answers
    return [Heard("have_it") if _is_doubtful_name(heard, reply, asker) else heard for heard in answers]


def verdict_in(context: Context, text: str, *, awaited: bool = True) -> Heard | None:
    """Unless one is `awaited`, it has to be about the match in so many words: not "yes", "bingo" or "bad luck"."""
    if not awaited and ABOUT_THE_MATCH.isdisjoint(words_of(text)):
        return None
    heard = _read(context, text, (*VERDICTS, "yes", "no"), "match")
    return Heard("is_match" if heard.intent in ("is_match", "yes") else "no_match") if heard and heard.sure else None


def is_a_set_verdict(text: str) -> bool:
    return any(heard.sure for heard in load_grammar().interpret(text, expecting(*VERDICTS)))


def holder_beside_verdict(context: Context, reply: Reply) -> list[Heard]:
    """Only in a set phrase: in "No, Ann, it's no match" she is being spoken to."""
    expectation = replace(expecting("has_it"), names=context.roster.spoken)
    named = [heard for heard in load_grammar().interpret(reply.text, expectation) if heard.sure]
    return named[-1:] if reply.sure and all(heard.intent not in HOLDERS for heard in reply.heard) else []


def _bundle(context: Context, reply: Reply) -> list[Heard]:
    """A holder and then a verdict. The classifier gives a sentence one meaning, so it is given each part alone."""
    text = reply.text
    for cut in reversed(clause_starts(text, _JOINTS)[1:]):
        first, *rest = words_of(text[cut:])
        # "And" or "but" promises more news. After a mere comma, "you got it" may still be about who has the card.
        joined = first in _JOINTS and bool(rest)
        second = text[cut + len(first) :].lstrip(", ") if joined else text[cut:]
        if verdict := verdict_in(context, second, awaited=joined):
            holder = _read(context, text[:cut], (*PAPER_ANSWERS, "player"), "holder")
            if holder and holder.intent != "nobody":
                return [holder if holder.sure else Heard("have_it"), verdict]
    return []


def _read(context: Context, text: str, intents: tuple[str, ...], moment: str) -> Heard | None:
    """As warily as speech, even if it was typed: it is only a part of what was said."""
    text, names = trimmed(text), context.roster.spoken
    expectation = replace(expecting(*intents, moment=moment), names=names, classifier=load_classifier())
    heard = understand(text, expectation, expectation.grammar.interpret(text, expectation)).heard
    return max(reversed(heard), key=lambda each: each.sure, default=None)


def _is_doubtful_name(heard: Heard, reply: Reply, asker: str) -> bool:
    """The recogniser weighed it and was unsure, or the asker is only being spoken to: "I have it, Ann"."""
    if heard.intent not in HOLDERS:
        return False
    is_asker = heard.slots["player"] == asker
    if heard not in reply.sure:
        return is_asker or any(each.intent in HOLDERS and each.odds < 0 for each in reply.heard)
    return is_asker and reply.utterance is not None and not _MYSELF.isdisjoint(words_of(reply.text))
