import math

import pytest

from host.players.given_names import KIN_TERMS, given_names, is_given_name, likely_names


@pytest.mark.parametrize("word", ["Margaret", "tom", "JOSÉ", "Siobhán", "Zoë", "Kwame", "Yuki", "Lakshmi", "Izzy"])
def test_names_of_many_cultures_are_known_in_any_case_and_with_accents(word):
    assert is_given_name(word)


@pytest.mark.parametrize("word", ["", "and", "Me", "Yes", "everyone", "pizza", "Ann Bob"])
def test_everyday_words_are_not_names(word):
    assert not is_given_name(word)


def test_the_priors_are_log_probabilities_that_favour_the_usual_spelling():
    names = given_names()
    assert 0.9 < sum(map(math.exp, names.values())) < 1.05
    assert names["Michael"] > names["Micheal"]


def test_kin_terms_are_as_welcome_as_names():
    assert {"Grandma", "Abuela", "Oma", "Dadi"} <= KIN_TERMS <= likely_names().keys()
