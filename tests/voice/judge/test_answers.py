"""The judge with Whisper's ears, on synthetic players in simulated rooms."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from bench.acoustics import Acoustics
from bench.flite import speech
from bench.odds import policy
from host.phrases.expectations import for_ask, for_bid, for_recall, for_yes_no
from tests import systems
from voice.audio import RATE, loudness, silence
from voice.expectation import Expectation
from voice.grammar import Grammar
from voice.hearing.utterances import Hearing
from voice.judge.judge import Judge
from voice.judge.odds import Odds, load_odds
from voice.phonetics import same_word

pytestmark = systems.flite

NAMES = {name: name for name in ("Alice", "Robert", "Dianne")}
OTHER_CARDS = {"Alice": ("salt",), "Dianne": ("thunder",)}


def close_up(text, voice=0):
    return np.concatenate([silence(0.6), speech(text, voice), silence(1)])


def in_a_room(text, voice=0, snr_db=20):
    return Acoustics.load().place(voice, snr_db).recording(speech(text, voice))


def heard(recognizer, expectation, sound):
    hearing = Hearing(recognizer)
    hearing.expect(expectation)
    return hearing.feed(sound) + hearing.flush()


def sure(utterances):
    return [dict(one.slots) for utterance in utterances for one in utterance.heard if one.sure]


def test_being_asked_again_does_not_depend_on_the_cards(recognizer):
    """Whether the card is there or only a near miss, the table sees the same doubt and the same words."""
    outcomes = []
    for word, near, snr_db in [("hammer", "hamper", 20), ("moth", "moss", 0), ("fin", "thin", -3)]:
        sound, seen = in_a_room(f"Does anyone have Robert's {word}?", 1, snr_db), set()
        for cards in ((word, "piano"), (near, "piano")):
            utterances = heard(recognizer, for_ask(NAMES, {**OTHER_CARDS, "Robert": cards}), sound)
            doubts = [(one.sure, one.odds, one.public_item) for utterance in utterances for one in utterance.heard]
            seen.add(str((doubts, [] if sure(utterances) else [utterance.text for utterance in utterances])))
        assert len(seen) == 1, seen
        outcomes.append(bool(sure(utterances)))
    assert set(outcomes) == {True, False}


def test_a_rare_card_is_found_and_a_wrong_guess_stays_wrong(recognizer):
    expectation = for_ask(NAMES, {**OTHER_CARDS, "Robert": ("Quetzalcoatl", "glove")})
    said = ("Who has Robert's ketsalkwottle?", "Who has Robert's globe?")
    cards = [slots["card"] for text in said for slots in sure(heard(recognizer, expectation, in_a_room(text)))]
    assert cards == ["Quetzalcoatl", None]


def test_a_guess_with_another_number_does_not_win_the_card(recognizer):
    expectation = for_ask(NAMES, {**OTHER_CARDS, "Robert": ("Edward VII", "Channel 4")})
    said = [f"Who has Robert's {item}?" for item in ("Edward the second", "channel five", "Edward the seventh")]
    cards = [slots["card"] for text in said for slots in sure(heard(recognizer, expectation, close_up(text)))]
    assert cards == [None, None, "Edward VII"]


def test_on_paper_what_the_table_has_said_is_heard_more_readily(recognizer):
    """Several words, since any one of them may go either way on another processor."""
    words, right = ("Tolpuddle", "Zebedee", "Mousehole", "Quorn"), Counter()
    for word, voice in product(words, (0, 1)):
        sound = in_a_room(f"Does anyone have Robert's {word}?", voice, 30)
        for said in ((), words):
            asks = sure(heard(recognizer, for_ask(NAMES, None, said), sound))
            right[said] += any(same_word(slots["item"], word) for slots in asks)
    assert right[words] > right[()]


@pytest.fixture
def paint(tmp_path):
    lists = {"shade": ["pale", "dusky", "burnt"], "colour": ["teal", "sienna", "mauve"], "finish": ["matt", "gloss"]}
    grammar = {
        "lists": {slot: {"values": values} for slot, values in lists.items()},
        "intents": {"paint": {"data": [{"sentences": ["mix me some [{shade}] {colour} [in {finish}]"]}]}},
    }
    (tmp_path / "paint.yaml").write_text(json.dumps(grammar))
    return Expectation(Grammar([tmp_path / "paint.yaml"]), ("paint",))


def test_a_near_word_becomes_the_awaited_one(recognizer, paint):
    utterances = heard(recognizer, paint, close_up("Mix me some dusty teal in gloss."))
    assert sure(utterances) == [{"shade": "dusky", "colour": "teal", "finish": "gloss"}]


@pytest.mark.parametrize("said", ["Mix me some pale orange in gloss.", "Mix me some teal in eggshell."])
def test_a_sentence_is_not_taken_with_a_part_of_it_unexplained(recognizer, paint, said):
    assert sure(heard(recognizer, paint, close_up(said))) == []


def test_giving_up_in_the_talk_behind_the_table_ends_nothing(recognizer):
    murmur = speech("and more heavy rain is moving in from the west over the hills later on this evening", 1)
    crowd = sum(np.roll(np.resize(murmur, 9 * RATE), 7919 * voice * 3) for voice in range(6))
    done, recall, gave_up = speech("I'm done."), for_recall(["giraffe"]), []
    for gain_db in (24, 5):
        sound = crowd * np.float32(loudness(done) / loudness(crowd) / 10 ** (gain_db / 20))
        sound[5 * RATE : 5 * RATE + len(done)] += done
        gave_up.append([one.intent for u in heard(recognizer, recall, sound) for one in u.heard if one.sure])
    assert gave_up == [["give_up"], []]


def test_a_number_is_taken_at_a_chance_at_which_a_yes_is_asked_about(recognizer):
    four_to_one = {f"{stage}.short": {"always": np.log(4)} for stage in ("quick", "careful")}
    judge = Judge(recognizer.ears, Odds(recognizer.odds.weights | four_to_one, recognizer.odds.bars))
    assert sure(heard(judge, for_bid(), close_up("Eleven."))) == [{"number": 11}]
    [doubted] = heard(judge, for_yes_no(), close_up("Yes."))
    assert [(one.intent, one.sure) for one in doubted.heard] == [("yes", False)]


def test_with_one_model_the_judge_still_answers(recognizer):
    alone = type(recognizer)([recognizer.ears[0].model])
    sound = close_up("I'll try twelve.")
    assert sure(heard(alone, replace(for_bid(), names=NAMES), sound)) == [{"number": 12}]


def test_the_table_of_odds_was_written_from_todays_policy():
    assert (load_odds("whisper").bars, load_odds("vosk").bars) == (policy.BARS, policy.VOSK_BARS)
    assert (load_odds("vosk").weights, load_odds("room").bars) == (policy.VOSK_WEIGHTS, policy.ROOM_BARS)
