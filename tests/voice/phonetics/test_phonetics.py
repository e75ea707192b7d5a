import pytest

from voice.phonetics import find_item, pronunciations, same_word, sayable, sound_alike, twins
from voice.phonetics.dictionary import entries, look_up
from voice.phonetics.matching import counts_as
from voice.phonetics.spelling import number_words


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split(", ")]


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "pair/pear, sun/son, knight/night, apple/apples, box/boxes, baby/babies, mouse/mice, knife/knives, "
        "child/children, fireman/firemen, house/houses, cactus/cacti, pears/pair, ice cream/icecream, 7/seven, "
        "R2-D2/r two d two, C-3PO/C3PO, 1984/nineteen eighty-four, 21st/twenty first, Café/cafe, Dr. Who/doctor who, "
        "cup of tea/cups of tea, the moon/moon, blorptastic/blorptastics, linguini/linguine, "
        "fish & chips/fish and chips"
    ),
)
def test_what_sounds_the_same_and_plurals_are_the_same_word(a, b):
    assert same_word(a, b)
    assert same_word(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "plane/planet, house/mouse, chair/hair, car/carrot, ball/bowl, pea/peace, pen/pan, ice/ice cream, "
        "prince/princess, thirteen/thirty, blorp/blurb, 🎉/🎈"
    ),
)
def test_what_only_looks_alike_is_not(a, b):
    assert not same_word(a, b)


def test_a_word_that_merely_sounds_like_a_plural_has_no_singular():
    assert counts_as("rose", "row")
    assert not counts_as("row", "rose")


def test_twins_are_found_in_the_order_given():
    hat = ["pear", "mouse", "plane", "Pairs", "planet", "mice", "!", "?"]
    assert twins(hat) == [("pear", "Pairs"), ("mouse", "mice")]


@pytest.mark.parametrize(
    ("said", "card"),
    [
        ("the ball", "ball"),
        ("balls", "ball"),
        ("bowl", None),
        ("Jordan", "Michael Jordan"),
        ("Michael", None),
        ("Beatles", "The Beatles"),
        ("the", None),
        ("of", None),
        ("rings", "Lord of the Rings"),
        ("butter", "butter"),
        ("peanut", "peanut butter"),
        ("tennis ball", None),
    ],
)
def test_what_counts_as_the_card(said, card):
    cards = ["ball", "Michael Jordan", "Michael Jackson", "The Beatles", "Lord of the Rings", "peanut butter", "butter"]
    assert find_item(said, cards) == card


def test_names_that_would_be_confused_sound_alike():
    assert all(sound_alike(*pair) for pair in pairs("Jon/John, Diane/Dianne, Sean/Shawn, Zoë/Zoey, Don/Dawn"))
    assert not any(sound_alike(*pair) for pair in pairs("Ann/Bob, Ann/Dianne, Will/Max, Mary/Mary Jane, Tim/Tom"))


def test_only_what_has_letters_or_digits_can_be_said():
    assert all(map(sayable, ["Zoë", "007", "xkcd", "O’Brien", "사과", "9" * 40]))
    assert not any(map(sayable, ["", " ", "🎉", "?!", "'", "__"]))


def test_every_word_of_the_dictionary_can_be_looked_up():
    listed = list(entries())
    assert len(listed) > 100_000
    assert [word for word, sound in listed if sound not in look_up(word)] == []
    assert pronunciations("cat") == (("K", "AE", "T"),)


@pytest.mark.parametrize(
    ("number", "words"),
    [(0, "zero"), (21, "twenty one"), (101, "one hundred one"), (2_000_040, "two million forty")],
)
def test_numbers_are_spelt_in_plain_words(number, words):
    assert number_words(number) == words
