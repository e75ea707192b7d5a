import random

import pytest

from host.games.memory.decoys import Decoys, is_unlike_all
from host.games.memory.word_bank import word_bank
from host.phrases import likely_items
from voice.phonetics import pronunciations, same_word, sound_alike


@pytest.mark.parametrize("seed", range(25))
def test_no_decoy_is_like_the_list(seed):
    chance = random.Random(seed)
    words = chance.sample([*word_bank(), *likely_items()], chance.randint(1, 20))
    # The pool begins with the worst temptations, since a word at random is seldom like any other.
    tempting = [word for word in word_bank() if any(word[:3] == each[:3] or word[-3:] == each[-3:] for each in words)]
    decoys = Decoys(seed).pick(words, 60, pool=tempting)
    assert len(set(decoys)) == 12
    for decoy in decoys:
        for word in map(str.lower, words):
            assert not (same_word(decoy, word) or sound_alike(decoy, word) or decoy in word or word in decoy)
            assert pronunciations(decoy)[0][-4:] != pronunciations(word)[0][-4:]


@pytest.mark.parametrize(
    "pair",
    [
        *("mouse/mice", "pear/Pair", "cat/hat", "lime/line", "sandal/candle", "kite/moonlight", "key/monkey"),
        *("raincoat/coat", "island/eye", "snowball/snowman", "dream/ice cream", "heaven/7 dwarfs", "planet/plane"),
    ],
)
def test_what_is_alike(pair):
    one, other = pair.split("/")
    assert not is_unlike_all(one, ["zebra", other]) and not is_unlike_all(other, [one])
    assert is_unlike_all("walrus", [one, other])


def test_the_hat_the_names_and_the_commands_are_left_alone():
    pool = ["mouse", "giraffe", "robin", "paws", "owl", "hamster", "score", "walrus"]
    decoys = Decoys(1).pick(["tiger"], 30, names=["Robyn"], avoid=["mice", "Tall Giraffe"], pool=pool)
    assert decoys[0] == "walrus" and len(decoys) == 7 and set(decoys[1:]).isdisjoint(pool)


def test_a_game_has_its_own_decoys_and_repeats_none():
    def game(seed):
        decoys = Decoys(seed)
        return [decoy for _ in range(16) for decoy in decoys.pick(["tiger"], 30)]

    assert game(1) == game(1) != game(2)
    assert len(set(game(1))) == 16 * 7


def test_an_easy_pool_is_kept_to_though_its_words_come_round_again():
    decoys, pool = Decoys(1), ["walrus", "pencil", "trumpet"]
    picks = [decoys.pick(["tiger"], 8, pool=pool) for _ in range(3)]
    assert [len(set(each)) for each in picks] == [2] * 3
    assert {*picks[0], *picks[1]} == set(pool) >= set(picks[2])
