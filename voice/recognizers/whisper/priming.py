"""Prompts, which tell Whisper what kind of thing to expect. None holds a secret."""

import re

from voice.expectation import Expectation
from voice.phonetics import same_word

# Each is a single token, and sounds like little else.
_NEUTRAL_WORDS = ("hospital", "elephant", "negotiate", "umbrella", "beautiful", "refrigerator", "celebrate", "calendar")

DICTATION_PROMPT = "Random words: negotiate, fire station, refrigerator, celebrate,"
"""One is a phrase, so that Whisper does not put a comma into every other."""


def answer_prompt(expectation: Expectation) -> str:
    grammar, intents = expectation.grammar, expectation.intents
    examples = [example for intent in intents[:3] for example in grammar.examples[intent]]
    named = expectation.names and (grammar.takes(intents, "player") or not examples)
    players = [f"Players: {', '.join(spoken or name for name, spoken in expectation.names.items())}."] if named else []
    return " ".join([*players, f"{grammar.conventions.wake_phrase.capitalize()}.", *examples])


def drafts(expectation: Expectation) -> list[str]:
    """Runs of words that an answer often holds, for the decoder to read ahead."""
    examples = " ".join(example for intent in expectation.intents for example in expectation.grammar.examples[intent])
    sentences = [f" {sentence.strip()}" for sentence in re.split("[.?]", examples) if sentence.strip()]
    return [*sentences, *(f" {spoken or name}'s" for name, spoken in expectation.names.items()), ".", "?"]


def sample_words(expectation: Expectation) -> list[str]:
    """Words to show what a list looks like. None is on the list, so repeating the prompt earns nothing."""
    listed = [word for entry in expectation.words for word in entry.split()]
    return [word for word in _NEUTRAL_WORDS if not any(same_word(word, other) for other in listed)][:4]
