"""How long a line will take to say, known before it is rendered and the same for a table that types."""

import re

from voice.phonetics.spelling import number_words

# Least squares on the host's own lines, in the default voice on Linux at the usual pace.
_SECONDS_A_LETTER = 0.051
_SECONDS_A_WORD = 0.067
_SECONDS_A_COMMA = 0.31
_SECONDS_A_SENTENCE = 0.39


def seconds_to_say(text: str) -> float:
    spelled = re.sub(r"\d{1,9}", lambda digits: number_words(int(digits[0])), text)
    letters, words = sum(map(str.isalpha, spelled)), len(re.findall(r"[\w']+", spelled))
    commas, sentences = len(re.findall(r"[,:;]", text)), len(re.findall(r"[.?!]", text))
    pauses = commas * _SECONDS_A_COMMA + sentences * _SECONDS_A_SENTENCE
    return letters * _SECONDS_A_LETTER + words * _SECONDS_A_WORD + pauses
