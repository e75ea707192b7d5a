"""How likely a meaning must be before the host checks it, or acts on it. The more is at stake, the higher."""

import math
from dataclasses import dataclass

from voice.expectation import Expectation
from voice.grammar.reading import Reading
from voice.grammar.tokens import words_of
from voice.meaning.classifier import Classifier
from voice.meaning.sentence import Sentence

NEVER = math.inf


@dataclass(frozen=True)
class Bar:
    """The least chances at which a meaning is checked with the table, and acted on."""

    likely: float
    sure: float


_ANSWER = Bar(0.4, 0.92)
_FREE_ITEM = Bar(0.4, 0.99)  # people ask after each other's things all evening
_TEMPLATE_AMONG_TALK = Bar(0.25, 0.88)
_FIRM_TEMPLATE = Bar(0.25, 0.6)
_TEMPLATE_AMONG_FILLERS = Bar(0.15, 0.25)
_TEMPLATE_AROUND_AN_ITEM = Bar(0.0, 0.0)  # an item may be anything, so what it is cannot speak against the template
_BARE_ITEM_SPOKEN = Bar(0.03, 0.92)
_ANSWER_AFTER_WAKE = Bar(0.8, NEVER)
_END_OF_A_LIST = Bar(0.5, 0.92)
_COMMAND = Bar(0.4, 0.8)
_SAFE_COMMAND = Bar(NEVER, 0.4)
_OVERHEARD_COMMAND = Bar(0.7, NEVER)
_OVERHEARD_CONFIRMED = Bar(NEVER, 0.65)
_OVERHEARD_HARMLESS = Bar(NEVER, 0.55)
_UNHEEDED = Bar(NEVER, NEVER)
SURE_SLOT = 0.75


def bar_for(
    intent: str, sentence: Sentence, template: Reading | None, expectation: Expectation, classifier: Classifier
) -> Bar:
    manners = classifier.manners
    if intent in manners.answers:
        if expectation.words:  # a lone word is a guess at the list
            return _END_OF_A_LIST if len(sentence.words) > 1 else _UNHEEDED
        if intent in manners.whole_text:
            return _SAFE_COMMAND
        if sentence.addressed and not (template and template.alone and template.firm):
            return _ANSWER_AFTER_WAKE
        if template:
            return _with_a_template(template, sentence, classifier)
        return _FREE_ITEM if "item" in classifier.table.slots[intent] else _ANSWER
    if intent not in (*expectation.commands, *expectation.intents):
        return _UNHEEDED
    safe = intent in manners.harmless or intent in manners.confirmed
    if sentence.addressed or (template and not expectation.words):
        return _SAFE_COMMAND if safe else _COMMAND
    if intent in manners.never_overheard and intent not in expectation.intents:
        return _UNHEEDED
    overheard = manners.at(expectation.moment).overheard
    if not expectation.intents or (overheard is not None and (intent not in overheard or len(sentence.words) < 2)):
        return _UNHEEDED
    if intent in manners.harmless:
        return _OVERHEARD_HARMLESS
    return _OVERHEARD_CONFIRMED if safe else _ANSWER if intent in expectation.intents else _OVERHEARD_COMMAND


def _with_a_template(template: Reading, sentence: Sentence, classifier: Classifier) -> Bar:
    if template.partial or (sentence.is_question and template.heard.intent in classifier.manners.statements):
        return _TEMPLATE_AMONG_TALK
    item = template.heard.slots.get("item")
    names_a_thing = item is not None and classifier.table.no_items.isdisjoint(words_of(str(item)))
    if template.alone and not template.firm and item is not None:  # "Ann's ball"
        if not names_a_thing:
            return _FREE_ITEM
        return _TEMPLATE_AROUND_AN_ITEM if template.heard.sure else _BARE_ITEM_SPOKEN
    if not template.firm:
        return _TEMPLATE_AMONG_TALK
    if not template.alone:
        return _FIRM_TEMPLATE
    return _TEMPLATE_AROUND_AN_ITEM if names_a_thing else _TEMPLATE_AMONG_FILLERS
