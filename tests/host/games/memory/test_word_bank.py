import re

from host.games.memory.word_bank import word_bank
from host.phrases import load_grammar
from host.phrases.expectations import for_recall
from voice.phonetics import twins


def test_there_are_a_thousand_plain_words():
    assert len(set(word_bank())) == len(word_bank()) >= 1000
    assert [word for word in word_bank() if not re.fullmatch("[a-z]{3,}", word)] == []


def test_no_two_count_as_the_same_word():
    assert twins(word_bank()) == []


def test_none_is_taken_for_a_filler_or_an_end_to_recall():
    grammar = load_grammar()
    assert [word for word in word_bank() if grammar.interpret(word, for_recall(()))] == []
    assert [word for word in word_bank() if not grammar.interpret(word, for_recall([word]))] == []
