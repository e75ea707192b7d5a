from host.games.couples.built_in import built_in_sets
from host.players.clean_text import clean_entry
from voice.phonetics import find_item, twins
from voice.phonetics.likeness import guessed


def items_of(couples):
    return [item for couple in couples for item in couple]


def test_there_is_a_full_set_for_every_author_over_several_rounds():
    assert len(built_in_sets()) >= 40
    assert {len(couples) for couples in built_in_sets()} == {6}


def test_no_couple_comes_twice():
    couples = [frozenset(couple) for couples in built_in_sets() for couple in couples]
    assert len(couples) == len(set(couples)) >= 240


def test_every_card_of_a_set_can_be_asked_for_unmistakably():
    for items in map(items_of, built_in_sets()):
        assert twins(items) == []
        assert [find_item(clean_entry(item), items) for item in items] == items


def test_every_item_has_a_known_pronunciation():
    assert [item for couples in built_in_sets() for item in items_of(couples) if guessed(item)] == []
