"""What a text means, typed or spoken. What the grammar does not wholly explain goes to the classifier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.grammar.graph import WILDCARDS
from voice.grammar.reading import Reading, owned_items
from voice.heard import WORD, Heard
from voice.meaning.classifier import CHATTER, Classifier, normalised
from voice.meaning.sentence import Sentence, parse
from voice.meaning.slots import Filled, fill
from voice.phonetics import find_item

NEVER = math.inf


@dataclass(frozen=True)
class _Bar:
    """The least chances at which a meaning is checked with the table, and acted on."""

    likely: float
    sure: float


_ANSWER = _Bar(0.4, 0.8)
_ANSWER_THE_GRAMMAR_FOUND = _Bar(0.25, 0.7)
_ANSWER_AFTER_WAKE = _Bar(0.8, NEVER)
_TEMPLATE_AFTER_WAKE = _Bar(0.8, 0.98)
_END_OF_A_LIST = _Bar(0.6, 0.9)
_COMMAND = _Bar(0.4, 0.8)
_SAFE_COMMAND = _Bar(NEVER, 0.4)
_OVERHEARD_COMMAND = _Bar(0.7, NEVER)
_OVERHEARD_CONFIRMED = _Bar(NEVER, 0.65)
_OVERHEARD_HARMLESS = _Bar(NEVER, 0.55)
_SURE_SLOT = 0.75
_SURE_CHATTER = 0.7
_ODDS_A_FIXED_WORD = 0.6  # what each word of a template that fits adds to the log odds of its intent
_MOST_FIXED_WORDS = 6
_SHORT_ANSWER_WORDS = 2
_KNOWN_SHARE = 0.6  # of its words, for a sentence to be talk and not gibberish


@dataclass(frozen=True)
class Meaning:
    heard: tuple[Heard, ...]
    chatter: bool = False
    """It was understood, as talk that needs no reply."""
    addressed: bool = False
    """It held the wake phrase."""


def understand(text: str, expectation: Expectation, recognised: Sequence[Heard] | None = None) -> Meaning:
    """`recognised` is what a recogniser made of the sound behind `text`; None if it was typed."""
    grammar, classifier = expectation.grammar, expectation.classifier
    readings = grammar.read(text, expectation, typed=recognised is None)
    given = tuple(reading.heard for reading in readings) if recognised is None else tuple(recognised)
    if classifier is None:
        return Meaning(given, addressed=any(reading.woken for reading in readings))
    sentence = parse(text, expectation.names, grammar.conventions, classifier.table.everyday)
    listed = [(r.start, r.end) for r in readings if r.heard.intent == WORD]
    found = [r for r in readings if r.heard.intent not in (WORD, WAKE)]
    talk = sentence.without(listed)
    unread = (one for one in given if one.intent not in (WORD, WAKE, *(r.heard.intent for r in found)))
    heard_more = any(one.sure for one in unread) or any(one.likely for one in given)
    if not talk.words or heard_more or _explains(found, talk, classifier):
        return Meaning(given, addressed=sentence.addressed)
    return _classified(talk, found, given, expectation, classifier)


def _explains(found: Sequence[Reading], sentence: Sentence, classifier: Classifier) -> bool:
    """Whether the templates account for every word, with nothing in them that any words would fit."""
    # Beside a short answer even a filler may change the meaning: "Okay, let me see".
    spans = [span for r in found for span in (r.fitted if r.weight <= _SHORT_ANSWER_WORDS else [(r.start, r.end)])]
    if not found or sentence.without(spans).words:
        return False
    if all(r.heard.intent not in classifier.intents for r in found):
        return not (sentence.is_question and len(sentence.words) == 1)
    if sentence.is_question and found[-1].heard.intent in classifier.manners.statements:
        return False
    return all(r.firm and not _has_free_text(r) for r in found) and not _may_have_run_on(found[-1])


def _may_have_run_on(reading: Reading) -> bool:
    """An item of several words may have swallowed some: "the ball at all"."""
    slots = reading.heard.slots
    is_a_secret_item = any(slots.get(slot) for slot in reading.open_slots if slot not in WILDCARDS)
    return " " in str(slots.get("item", "")) and not is_a_secret_item


def _has_free_text(reading: Reading) -> bool:
    return any(piece.kind == "text" for piece in reading.pieces)


def _classified(
    sentence: Sentence,
    found: Sequence[Reading],
    given: Sequence[Heard],
    expectation: Expectation,
    classifier: Classifier,
) -> Meaning:
    chances = classifier.chances(sentence, expectation.intents, expectation.commands, expectation.moment)
    chances = _with_evidence(chances, found, sentence)
    intent = max(chances.keys() - {CHATTER}, key=lambda intent: (chances[intent], intent), default=CHATTER)
    words = tuple(one for one in given if one.intent == WORD)
    heard = None if intent == CHATTER else _heard(intent, chances[intent], sentence, found, expectation, classifier)
    if heard and (heard.sure or heard.likely):
        return Meaning((*words, _as_recognised(heard, found, given)), addressed=sentence.addressed)
    known = sum(word.text in classifier.table.known for word in sentence.words)
    chatter = chances[CHATTER] >= _SURE_CHATTER and known >= _KNOWN_SHARE * len(sentence.words)
    kept = [one for one in given if _outlasts(one, found, sentence, expectation, classifier, chatter)]
    # Whoever awaits free text reads it for themselves, unless it is plainly talk.
    plainly_talk = chatter and len(sentence.words) > _SHORT_ANSWER_WORDS and not any(w.capital for w in sentence.words)
    if not (kept or plainly_talk or sentence.addressed):
        free = classifier.manners.whole_text & classifier.manners.answers
        kept = [Heard(intent, {"text": sentence.text}, odds=0) for intent in expectation.intents if intent in free]
    if not kept and sentence.addressed and expectation.commands:
        kept = [Heard(WAKE, {"text": sentence.said(sentence.words[0], sentence.words[-1])})]
    heard_in_part = [heard] if heard and not kept else []
    return Meaning((*words, *kept, *heard_in_part), chatter, sentence.addressed)


def _with_evidence(chances: dict[str, float], found: Sequence[Reading], sentence: Sentence) -> dict[str, float]:
    """A template that fits a part of the sentence speaks for its intent, unless the sentence asks what it states."""
    for reading in found[-1:]:
        telling = reading.firm and (sentence.addressed or not _has_free_text(reading))
        if telling and reading.heard.intent in chances and (reading.weight > 2 or not sentence.is_question):
            chances[reading.heard.intent] *= math.exp(_ODDS_A_FIXED_WORD * min(reading.weight, _MOST_FIXED_WORDS))
    return normalised(chances)


def _heard(
    intent: str,
    chance: float,
    sentence: Sentence,
    found: Sequence[Reading],
    expectation: Expectation,
    classifier: Classifier,
) -> Heard | None:
    """Sure, likely, or neither for an answer that lacks a slot. None if it is too unlikely, or not heeded."""
    templates = [reading for reading in found if reading.heard.intent == intent]
    in_a_template = any(not _has_free_text(reading) for reading in templates)
    bar = _bar(intent, sentence, in_a_template, expectation, classifier)
    if chance < min(bar.likely, bar.sure):
        return None
    filled = fill(sentence, intent, classifier.table)
    if intent in classifier.manners.whole_text:
        filled.slots, filled.chance, filled.is_whole = {"text": sentence.text}, 1.0, True
    elif templates and _keeps_its_slots(templates[-1], filled, sentence):
        filled.slots, filled.chance, filled.is_whole = dict(templates[-1].heard.slots), 1.0, True
    elif "item" in filled.slots and (items := owned_items(filled.slots, expectation)) is not None:
        filled.slots[expectation.grammar.conventions.secret_item_slot] = find_item(str(filled.slots["item"]), items)
    if not filled.is_whole:
        return (
            Heard(intent, filled.slots, False, odds=0) if intent in expectation.intents and chance >= bar.sure else None
        )
    sure = chance >= bar.sure and (filled.chance >= _SURE_SLOT or bar.likely == NEVER)
    sure &= not (sentence.is_question and len(sentence.words) == 1 and intent in classifier.manners.statements)
    return Heard(intent, filled.slots, sure, odds=0, likely=not sure)


def _bar(
    intent: str, sentence: Sentence, in_a_template: bool, expectation: Expectation, classifier: Classifier
) -> _Bar:
    manners = classifier.manners
    if intent in manners.answers:
        if expectation.words:  # a lone word is a guess at the list
            return _END_OF_A_LIST if len(sentence.words) > 1 else _Bar(NEVER, NEVER)
        if intent in manners.whole_text:
            return _SAFE_COMMAND
        if sentence.addressed:
            return _TEMPLATE_AFTER_WAKE if in_a_template else _ANSWER_AFTER_WAKE
        return _ANSWER_THE_GRAMMAR_FOUND if in_a_template else _ANSWER
    if intent not in (*expectation.commands, *expectation.intents):
        return _Bar(NEVER, NEVER)
    safe = intent in manners.harmless or intent in manners.confirmed
    if sentence.addressed or (in_a_template and not expectation.words):
        return _SAFE_COMMAND if safe else _COMMAND
    overheard = manners.at(expectation.moment).overheard
    if not expectation.intents or (overheard is not None and (intent not in overheard or len(sentence.words) < 2)):
        return _Bar(NEVER, NEVER)
    if intent in manners.harmless:
        return _OVERHEARD_HARMLESS
    return _OVERHEARD_CONFIRMED if safe else _ANSWER if intent in expectation.intents else _OVERHEARD_COMMAND


def _keeps_its_slots(template: Reading, filled: Filled, sentence: Sentence) -> bool:
    """Whether both readers agree, or nothing was said outside the template that could fill a slot."""
    stated = template.heard.slots
    if template.partial:
        return False
    if all(stated.get(slot) == value for slot, value in filled.slots.items()):
        return (template.firm or bool(filled.slots)) and not filled.contested
    shorter = (
        filled.is_whole and filled.chance >= _SURE_SLOT and str(filled.slots.get("item")) in str(stated.get("item"))
    )
    if _may_have_run_on(template) and (shorter or (filled.is_whole and "," in str(stated["item"]))):
        return False
    return template.firm and not sentence.without([(template.start, template.end)]).words


def _as_recognised(heard: Heard, found: Sequence[Reading], given: Sequence[Heard]) -> Heard:
    """The recogniser has weighed a template's words against the sound, and its doubt stands."""
    for reading in found:
        if reading.heard.intent == heard.intent and reading.heard.sure:
            weighed = next((one for one in given if one.intent == heard.intent), None)
            if weighed is None or not weighed.sure:
                return replace(heard, sure=False, likely=weighed is None)
            if weighed.slots == heard.slots:
                return replace(weighed, sure=heard.sure, likely=heard.likely)
    return heard


def _outlasts(
    heard: Heard,
    found: Sequence[Reading],
    sentence: Sentence,
    expectation: Expectation,
    classifier: Classifier,
    chatter: bool,
) -> bool:
    """Whether a meaning stands that the classifier did not find."""
    reading = next((r for r in found if r.heard.intent == heard.intent), None)
    if heard.intent in (WORD, WAKE):
        return False
    if reading is None:  # the recogniser's doubt, from the sound
        return not sentence.addressed
    if heard.intent not in classifier.intents:  # it has no examples, so the classifier cannot speak for or against it
        competent = not classifier.manners.answers.isdisjoint(expectation.intents)
        return not competent or (reading.firm and reading.weight > 1 and not chatter)
    if reading.partial:  # "Who has a pen?" is talk, but only if the examples have met the pen
        met = all(word.text in classifier.table.known for word in sentence.words)
        return not sentence.without([(reading.start, reading.end)]).words and not (chatter and met)
    return False
