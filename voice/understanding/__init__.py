"""What a text means, typed or spoken. What the grammar does not wholly explain goes to the classifier."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.grammar.reading import Reading, owned_items
from voice.heard import WORD, Heard
from voice.meaning.classifier import CHATTER, Classifier
from voice.meaning.sentence import NUMBER, Sentence, parse
from voice.meaning.slots import fill
from voice.understanding.bars import NEVER, SURE_SLOT, bar_for
from voice.understanding.templates import (
    SHORT_ANSWER_WORDS,
    explains,
    find_in_part,
    has_free_text,
    keeps_its_slots,
    with_evidence,
    with_secret_item,
)

UNHEEDED = "unheeded"

_SURE_UNHEEDED = 0.8
_SURE_CHATTER = 0.7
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
    if any(reading.verbatim for reading in readings):
        typed = (with_secret_item(reading, text, expectation) for reading in readings)
        return Meaning(tuple(typed) if recognised is None else given)
    if classifier is None:
        return Meaning(given, addressed=parse(text, {}, grammar.conventions, ()).addressed)
    sentence = parse(text, expectation.names, grammar.conventions, classifier.table.everyday)
    if sentence.addressed and expectation.words and not any(reading.woken for reading in readings):
        sentence = replace(sentence, addressed=grammar.is_called(text, readings))
    listed = [(r.start, r.end) for r in readings if r.heard.intent == WORD]
    found = [r for r in readings if r.heard.intent not in (WORD, WAKE)]
    # In a command, the template's free text is a name however it is typed: "add mckay".
    names = [
        (piece.start, piece.end) for r in found if r.woken and r.alone for piece in r.pieces if piece.kind == "text"
    ]
    talk = sentence.without(listed).with_names_at(names)
    unread = (one for one in given if one.intent not in (WORD, WAKE, *(r.heard.intent for r in found)))
    heard_more = any(one.sure for one in unread) or any(one.likely for one in given)
    if not talk.words or heard_more or explains(found, talk, classifier):
        return Meaning(given, addressed=sentence.addressed)
    return _classified(talk, found, given, expectation, classifier)


def _classified(
    sentence: Sentence,
    found: Sequence[Reading],
    given: Sequence[Heard],
    expectation: Expectation,
    classifier: Classifier,
) -> Meaning:
    found = [replace(reading, heard=_standing_in(reading.heard, expectation, classifier)) for reading in found]
    given = [_standing_in(one, expectation, classifier) for one in given]
    chances = classifier.chances(sentence, expectation.intents, expectation.commands, expectation.moment)
    chances = with_evidence(chances, found, sentence, classifier)
    words = tuple(one for one in given if one.intent == WORD)
    tried = [_heard(each, chances[each], sentence, found, expectation, classifier) for each in _rivals(chances, found)]
    if heard := next((one for one in tried if one and (one.sure or one.likely)), None):
        return Meaning((*words, _as_recognised(heard, found, given)), addressed=sentence.addressed)
    known = sum(word.text in classifier.table.known for word in sentence.words)
    chatter = chances[CHATTER] >= _SURE_CHATTER and known >= _KNOWN_SHARE * len(sentence.words)
    kept = [one for one in given if _outlasts(one, found, sentence, expectation, classifier, chatter)]
    # Whoever awaits free text reads it for themselves, unless it is plainly talk.
    plainly_talk = chatter and len(sentence.words) > SHORT_ANSWER_WORDS and not any(w.capital for w in sentence.words)
    if not (kept or plainly_talk or sentence.addressed):
        free = classifier.manners.whole_text & classifier.manners.answers
        odds = max((one.odds for one in given), default=0)
        kept = [Heard(intent, {"text": sentence.text}, odds=odds) for intent in expectation.intents if intent in free]
    if not kept and sentence.addressed and expectation.commands:
        said = sentence.said(sentence.words[0], sentence.words[-1])
        kept = [Heard(WAKE, {"text": said, **_unheeded(chances, expectation, classifier)})]
    heard_in_part = [] if kept else [one for one in tried if one][:1]
    return Meaning((*words, *kept, *heard_in_part), chatter, sentence.addressed)


def _unheeded(chances: dict[str, float], expectation: Expectation, classifier: Classifier) -> dict[str, str]:
    """A slot for the command that was surely meant, if it cannot be given here."""
    others = {CHATTER, *expectation.commands, *classifier.manners.answers}
    meant = [intent for intent in chances.keys() - others if chances[intent] >= _SURE_UNHEEDED]
    return {UNHEEDED: meant[0]} if meant else {}


def _standing_in(heard: Heard, expectation: Expectation, classifier: Classifier) -> Heard:
    """Of two awaited answers that mean the same here, such as yes and "it's a match", only one is weighed."""
    stand_in = classifier.manners.at(expectation.moment).stand_ins.get(heard.intent, "")
    same = stand_in in expectation.intents and heard.intent in classifier.manners.answers
    return replace(heard, intent=stand_in) if same else heard


def _rivals(chances: dict[str, float], found: Sequence[Reading]) -> list[str]:
    """The intents worth trying, in order: the classifier's favourite and the grammar's."""
    favourite = sorted(chances.keys() - {CHATTER}, key=lambda intent: (chances[intent], intent))[-1:]
    fitting = [reading.heard.intent for reading in found[-1:] if reading.heard.intent in chances]
    owns_an_item = any(reading.alone and {"player", "item"} <= reading.heard.slots.keys() for reading in found[-1:])
    return list(dict.fromkeys(fitting + favourite if owns_an_item else favourite + fitting))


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
    template = next((reading for reading in reversed(templates) if not has_free_text(reading)), None)
    bar = bar_for(intent, sentence, template, expectation, classifier)
    if chance < min(bar.likely, bar.sure):
        return None
    filled = fill(sentence, intent, classifier.table, lambda slots: owned_items(slots, expectation))
    if intent in classifier.manners.whole_text:
        filled.slots, filled.chance, filled.is_whole = {"text": sentence.text}, 1.0, True
    elif templates and keeps_its_slots(templates[-1], filled, sentence, classifier):
        filled.slots, filled.chance, filled.is_whole = dict(templates[-1].heard.slots), 1.0, True
    elif "item" in filled.slots and (items := owned_items(filled.slots, expectation)) is not None:
        secret = find_in_part(str(filled.slots["item"]), templates[-1] if templates else None, items)
        filled.slots[expectation.grammar.conventions.secret_item_slot] = secret
    if not filled.is_whole:
        worth_completing = intent in expectation.intents and chance >= bar.sure
        return Heard(intent, filled.slots, False, odds=0) if worth_completing else None
    if intent in classifier.manners.answers and not (template and template.firm) and "number" in filled.slots:
        if filled.slots["number"] not in expectation.grammar.conventions.usual_numbers and not sentence.addressed:
            return None
        if not _is_all_about_the_number(sentence, classifier):
            return Heard(intent, filled.slots, False, odds=0, likely=True)
    if bar.likely == NEVER:
        return Heard(intent, filled.slots, odds=0)
    sure = chance >= bar.sure and filled.chance >= SURE_SLOT
    sure &= not (sentence.is_question and len(sentence.words) == 1 and intent in classifier.manners.statements)
    loose = intent in classifier.manners.answers and not (template and template.alone and template.firm)
    return Heard(intent, filled.slots, sure, odds=0, likely=not sure, loose=loose)


def _is_all_about_the_number(sentence: Sentence, classifier: Classifier) -> bool:
    """Any talk may hold a number, so it takes a plain one, among words that answers are known to have."""
    texts = {word.text for word in sentence.words}
    return NUMBER in texts and texts <= classifier.table.around_slots


def _as_recognised(heard: Heard, found: Sequence[Reading], given: Sequence[Heard]) -> Heard:
    """The recogniser has weighed a template's words against the sound, and its doubt stands."""
    for reading in found:
        if reading.heard.intent == heard.intent and reading.heard.sure:
            weighed = next((one for one in given if one.intent == heard.intent), None)
            if weighed is None or not weighed.sure:
                return replace(heard, sure=False, likely=weighed is None)
            return replace(heard, start=weighed.start, odds=weighed.odds, public_item=weighed.public_item)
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
    # Half an ask costs only a question. Aloud, though, "Who has a pen?" is left to the table.
    in_passing = chatter and not heard.sure and "the" not in (word.text for word in sentence.words)
    return reading.partial and reading.alone and not in_passing
