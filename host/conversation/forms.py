"""What a phone's form means at a question. Its fields are taken as they are, and never for talk or for a command.

The fields are a `choice`, or an `intent` with its slots. They may say only what could have been said in words: an
awaited intent, with the slots of one of its whole sentences.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from host.channels.inbox import Fields
from host.conversation.question import Question
from voice.expectation import Expectation
from voice.grammar.graph import Edge, Node, Value
from voice.grammar.tokens import words_of
from voice.grammar.words import find_words
from voice.heard import WORD, Heard
from voice.phonetics import find_item

Slots = Mapping[str, Value]

_NOT_A_WHOLE_NUMBER = re.compile(r"(?<!\w)-\d|\d[.,]\d")


class NotTaken(Exception):
    """Something that a phone sent is not acted on. Its guest is shown this line of phones.toml."""

    def __init__(self, line: str, who: str | None = None) -> None:
        self.line, self.who = f"phones.{line}", who


def intents_by_form(question: Question) -> tuple[str, ...]:
    """Private typing takes no form."""
    own = question.expectation
    return () if question.secret else (*own.intents, WORD) if own.words else own.intents


def is_command(fields: Fields, question: Question) -> bool:
    return fields.keys() == {"intent"} and fields["intent"] not in intents_by_form(question)


def read_form(fields: Fields, question: Question, expectation: Expectation) -> list[Heard] | str:
    """The meaning, or else words that were meant as a sentence. Raises NotTaken."""
    if "choice" in fields:
        return _choice(str(fields["choice"]), question, expectation)
    slots = dict(fields)
    intent = str(slots.pop("intent", ""))
    if is_command(fields, question):
        if intent not in expectation.commands or not _could_be_said(intent, {}, expectation):
            raise NotTaken("not_now")
        return [Heard(intent)]
    if intent not in intents_by_form(question):
        raise NotTaken("no_such_answer")
    if intent == WORD:
        return _words(str(slots.get(WORD, "")), question, expectation)
    if "item" in slots:
        return _item(intent, slots, question, expectation)
    if _could_be_said(intent, slots, expectation):
        return [Heard(intent, slots)]
    match list(slots.values()):
        case [str(typed)] if expectation.grammar.takes([intent], "number"):
            return _number(typed, expectation)
    raise NotTaken("no_such_answer")


def _choice(label: str, question: Question, expectation: Expectation) -> list[Heard] | str:
    """A label is the host's own wording of an answer, even if it is also a word on the list."""
    if label not in question.choices:
        raise NotTaken("no_such_answer")
    if heard := _by_template(label, replace(expectation, intents=question.expectation.intents))[-1:]:
        return heard
    return [Heard(WORD, {WORD: label})] if label in expectation.words else label


def _words(typed: str, question: Question, expectation: Expectation) -> list[Heard] | str:
    """A wrong word means nothing, and costs nothing."""
    exact = [word for word in expectation.words if word.casefold() == typed.casefold()]
    if not exact and (other := _meant_otherwise(typed, question, expectation)):
        return other
    words = exact or [found.entry for found in find_words(typed, expectation.words)]
    return [Heard(WORD, {WORD: word}) for word in words]


def _number(typed: str, expectation: Expectation) -> list[Heard] | str:
    if _calls_the_host(typed, expectation):
        return typed
    if _NOT_A_WHOLE_NUMBER.search(typed) or not (heard := _by_template(typed, expectation)):
        raise NotTaken("one_number")
    return heard[-1:]


def _item(intent: str, slots: Slots, question: Question, expectation: Expectation) -> list[Heard] | str:
    """The item as typed comes first. Failing that, the box may hold its owner's name too, or a whole sentence."""
    typed, chosen, items = str(slots["item"]), slots.get("player"), expectation.items
    if chosen is not None and chosen not in expectation.names:
        raise NotTaken("no_such_answer")
    only_owner = next(iter(items)) if items and len(items) == 1 else None
    readings = list(_readings(intent, typed, str(chosen) if chosen else only_owner, expectation))
    found = ((owner, item, find_item(item, (items or {}).get(owner or "", ()))) for owner, item in readings)
    owner, item, card = next((each for each in found if each[2]), (*readings[-1], None))
    if card is None and (other := _meant_otherwise(typed, question, expectation)):
        return other
    if not item.strip(" .,?!"):
        raise NotTaken("which")
    whole = {**slots, "item": item, **({"player": owner} if owner else {})}
    if not _could_be_said(intent, whole, expectation):
        raise NotTaken("no_such_answer" if owner else "whose")
    secret = {} if items is None else {expectation.grammar.conventions.secret_item_slot: card}
    return [Heard(intent, {**whole, **secret})]


def _readings(intent: str, typed: str, owner: str | None, expectation: Expectation) -> Iterator[tuple[str | None, str]]:
    """Owners and items, from the most literal. The last stands if none is a known item."""
    yield owner, typed
    known, literal = expectation.items is not None, (owner, typed)
    mentions = ((re.search(rf"(?<!\w){re.escape(name)}'?s\b\W*", typed, re.I), name) for name in expectation.names)
    mention, name = min(((m, name) for m, name in mentions if m), key=lambda each: each[0].start(), default=(None, ""))
    # "Ann's cat" may well be one of Dev's cards. Where they are not known, it must be taken for one.
    if mention and (known or mention.start() or owner in (None, name)):
        owner = name
        yield (literal := (owner, typed[mention.end() :]))
    if owner and not known:
        return
    for heard in _by_template(typed, replace(expectation, intents=(intent,)))[-1:]:
        named = heard.slots.get("player")
        if "item" in heard.slots and (named is None or owner in (None, named)):
            yield str(named) if named else owner, str(heard.slots["item"])
            if named and owner and not mention:  # "Dev Patel"
                yield literal


def _meant_otherwise(typed: str, question: Question, expectation: Expectation) -> list[Heard] | str | None:
    """What is no known card or word may be a button's label typed out, or a call to the host."""
    if label := next((label for label in question.choices if words_of(label) == words_of(typed)), None):
        return _choice(label, question, expectation)
    return typed if _calls_the_host(typed, expectation) else None


def _calls_the_host(typed: str, expectation: Expectation) -> bool:
    wake_phrase = r"\s*".join(expectation.grammar.conventions.wake_phrase.split())
    return re.match(rf"{wake_phrase}[\s,:]+\w", typed, re.I) is not None


def _by_template(text: str, expectation: Expectation) -> list[Heard]:
    only_answers = replace(expectation, commands=(), words=(), classifier=None)
    heard = expectation.grammar.interpret(text, only_answers, typed=True)
    return [each for each in heard if each.sure and each.intent in expectation.intents]


def _could_be_said(intent: str, slots: Slots, expectation: Expectation) -> bool:
    @cache
    def leads_to_an_end(node: Node, unfilled: frozenset[str]) -> bool:
        if node.ends:
            return not node.ends.partial and {slot: slots[slot] for slot in unfilled} == node.ends.slots
        return any(
            leads_to_an_end(edge.target, unfilled - {edge.slot})
            for edge in node.edges
            if not edge.slot or (edge.slot in unfilled and _fits(slots[edge.slot], edge, expectation))
        )

    return leads_to_an_end(expectation.grammar.graphs[intent], frozenset(slots))


def _fits(value: Value, edge: Edge, expectation: Expectation) -> bool:
    match edge.kind:
        case "player":
            return value in expectation.names
        case "number":
            return isinstance(value, int) and value >= 0 and (edge.within is None or value in edge.within)
        case "value":
            return value == edge.value
    return edge.kind != "stranger" and isinstance(value, str) and bool(value)
