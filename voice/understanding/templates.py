"""How far to trust a template that fits."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from voice.expectation import Expectation
from voice.grammar.graph import WILDCARDS
from voice.grammar.reading import Reading, owned_items
from voice.grammar.tokens import words_of
from voice.heard import Heard
from voice.meaning.classifier import CHATTER, MISPLACED, Classifier, normalised
from voice.meaning.sentence import Sentence, parse
from voice.meaning.slots import Filled, fill
from voice.phonetics import find_item
from voice.phonetics.matching import find_whole, numbers_differ
from voice.understanding.bars import SURE_SLOT

_ODDS_A_FIXED_WORD = 0.6  # what each word of a template that fits adds to the log odds of its intent
_MOST_FIXED_WORDS = 6
_WAKE_WORDS = 2
SHORT_ANSWER_WORDS = 2


def explains(found: Sequence[Reading], sentence: Sentence, classifier: Classifier) -> bool:
    """Whether the templates account for every word, with nothing in them that any words would fit."""
    if not found:
        return False
    for one, following in pairwise(found):  # "Nobody look" is not two answers
        run_together = not sentence.text[one.end : following.start].strip()
        if run_together and min(one.weight, following.weight) < SHORT_ANSWER_WORDS:
            return False
    if all(r.heard.intent not in classifier.intents for r in found):
        return all(r.alone for r in found) and not (sentence.is_question and len(sentence.words) == 1)
    # Beside a short answer even a filler may change the meaning: "Okay, let me see".
    spans = [span for r in found for span in (r.fitted if r.weight <= SHORT_ANSWER_WORDS else [(r.start, r.end)])]
    if _is_questioned(found[-1], sentence, classifier) or sentence.without(spans).words:
        return False
    return all(r.firm and not has_free_text(r) for r in found) and not _may_have_run_on(found[-1])


def _is_questioned(reading: Reading, sentence: Sentence, classifier: Classifier) -> bool:
    return sentence.is_question and reading.heard.intent in classifier.manners.statements


def _may_have_run_on(reading: Reading) -> bool:
    """An item of several words may have swallowed some: "the ball at all"."""
    slots = reading.heard.slots
    is_a_secret_item = any(slots.get(slot) for slot in reading.open_slots if slot not in WILDCARDS)
    return " " in str(slots.get("item", "")) and not is_a_secret_item


def has_free_text(reading: Reading) -> bool:
    return any(piece.kind == "text" for piece in reading.pieces)


def with_evidence(
    chances: dict[str, float], found: Sequence[Reading], sentence: Sentence, classifier: Classifier
) -> dict[str, float]:
    """A template that fits a part of the sentence speaks for its intent, unless the sentence asks what it states."""
    # "Okay, I'm done" is the end of a recall to the classifier, and whatever its template says anywhere else.
    heir = next((r.heard.intent for r in found[-1:] if r.firm and r.alone and r.heard.intent in chances), CHATTER)
    chances[heir] += chances.pop(MISPLACED, 0.0)
    for reading in found[-1:]:
        telling = reading.firm and (sentence.addressed or not has_free_text(reading))
        if telling and reading.heard.intent in chances and not _is_questioned(reading, sentence, classifier):
            command = reading.woken and reading.heard.intent not in classifier.manners.answers
            fixed_words = min(reading.weight + _WAKE_WORDS * command, _MOST_FIXED_WORDS)
            chances[reading.heard.intent] *= math.exp(_ODDS_A_FIXED_WORD * fixed_words)
    return normalised(chances)


def keeps_its_slots(template: Reading, filled: Filled, sentence: Sentence, classifier: Classifier) -> bool:
    """Whether both readers agree, or nothing was said outside the template that could fill a slot."""
    stated = template.heard.slots
    if template.partial:
        return False
    if all(stated.get(slot) == value for slot, value in filled.slots.items()):
        return (template.firm or bool(filled.slots)) and not filled.contested
    doubtful = _may_have_run_on(template) and filled.is_whole
    if doubtful and ("," in str(stated["item"]) or _has_idle_words(template, filled, classifier)):
        return False
    return template.firm and not sentence.without([(template.start, template.end)]).words


def _has_idle_words(template: Reading, filled: Filled, classifier: Classifier) -> bool:
    """Whether the template's item is the classifier's, with words around it that answers are known to have."""
    whole, part = str(template.heard.slots["item"]), str(filled.slots.get("item"))
    idle = (
        "item" in filled.slots
        and part in whole
        and classifier.table.around_slots.issuperset(words_of(whole.replace(part, " ")))
    )
    return idle and filled.chance >= SURE_SLOT


def find_in_part(part: str, template: Reading | None, secrets: Sequence[str]) -> str | None:
    """The secret item that `part` of a template's item counts as. Rocky 3 is not Rocky II for being cut to Rocky."""
    secret, whole = find_item(part, secrets), str(template.heard.slots.get("item") or "") if template else ""
    return (
        None
        if secret and part in whole and not find_whole(part, [secret]) and numbers_differ(whole, secret)
        else secret
    )


def with_secret_item(reading: Reading, text: str, expectation: Expectation) -> Heard:
    """An item that was taken whole and names no secret one may do so without some words to the table: "ball mate"."""
    classifier, heard, conventions = expectation.classifier, reading.heard, expectation.grammar.conventions
    secrets = owned_items(heard.slots, expectation)
    if not (secrets and _may_have_run_on(reading) and classifier and heard.intent in classifier.intents):
        return heard
    sentence = parse(text, expectation.names, conventions, classifier.table.everyday)
    filled = fill(sentence, heard.intent, classifier.table, lambda slots: None)
    if not _has_idle_words(reading, filled, classifier):
        return heard
    secret = find_in_part(str(filled.slots["item"]), reading, secrets)
    return replace(heard, slots={**heard.slots, conventions.secret_item_slot: secret})
