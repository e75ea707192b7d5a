"""Endpointing and the audio clock: real Silero and real speech, before a recogniser that says what it is told to."""

from dataclasses import replace

import numpy as np
import pytest

from host.phrases.expectations import for_ask, for_bid, for_yes_no
from voice.audio import duration, loudness, silence
from voice.hearing.utterances import Hearing
from voice.synthesis.players import player_speech


class Scripted:
    def __init__(self, *texts):
        self.texts = list(texts)
        self.results = 0

    def begin(self, expectation):
        self.expectation = expectation
        return self

    def feed(self, samples):
        pass

    def result(self):
        text = self.texts[min(self.results, len(self.texts) - 1)]
        self.results += 1
        return text, self.expectation.grammar.interpret(text, self.expectation)


def listening(expectation, *texts):
    hearing = Hearing(Scripted(*texts))
    hearing.expect(expectation)
    return hearing


def arrivals(hearing, *sounds, block=320):
    sound = np.concatenate(sounds)
    return [(u, hearing.now) for at in range(0, len(sound), block) for u in hearing.feed(sound[at : at + block])]


def hiss(seconds, level):
    return np.random.default_rng(0).normal(0, level, len(silence(seconds))).astype(np.float32)


@pytest.fixture(scope="module")
def seven():
    return player_speech("I'll try seven")


def test_an_answer_is_timed_on_the_audio_clock_and_ends_soon(seven):
    hearing = listening(for_bid(), "seven")
    [(utterance, when)] = arrivals(hearing, silence(1), seven, silence(2))
    assert utterance.start == utterance.heard[0].start == pytest.approx(1, abs=0.15)
    assert utterance.end == pytest.approx(1 + duration(seven), abs=0.2)
    assert when - (1 + duration(seven)) < 0.65
    assert hearing.now == pytest.approx(3 + duration(seven))


def test_the_size_of_the_blocks_changes_nothing(seven):
    results = [arrivals(listening(for_bid(), "seven"), silence(1), seven, silence(1), block=n) for n in (97, 10**6)]
    assert results[0][0][0] == results[1][0][0]


def test_decoding_is_done_during_the_pause_and_not_again(seven):
    recognizer = Scripted("seven")
    hearing = Hearing(recognizer)
    hearing.expect(for_bid())
    assert not arrivals(hearing, silence(1), seven, silence(0.38))
    assert recognizer.results == 1
    assert arrivals(hearing, silence(1))
    assert recognizer.results == 1


def test_an_unfinished_ask_survives_a_pause_for_thought():
    hearing = listening(for_ask({"Bob": "Bob"}), "Does anyone have", "Does anyone have Bob's ball?")
    sounds = silence(1), player_speech("Does anyone have"), silence(0.9), player_speech("Bob's ball"), silence(1)
    [(utterance, _)] = arrivals(hearing, *sounds)
    assert utterance.heard[0].slots == {"player": "Bob", "item": "ball"}


def test_an_utterance_in_progress_is_judged_by_the_new_expectation(seven):
    hearing = listening(for_yes_no(), "seven")
    arrivals(hearing, silence(1), seven, silence(0.3))
    assert hearing.speech_began == pytest.approx(1, abs=0.15)
    hearing.expect(for_bid())
    assert hearing.flush()[0].heard[0].intent == "bid"
    assert hearing.speech_began is None


def test_discard_drops_the_speech_and_keeps_the_clock(seven):
    hearing = listening(for_bid(), "seven")
    arrivals(hearing, silence(1), seven)
    hearing.discard()
    assert not arrivals(hearing, silence(2))
    assert hearing.now == pytest.approx(3 + duration(seven))


def test_sound_that_is_taken_back_is_never_heard_and_what_came_before_it_is(seven):
    hearing = listening(for_bid(), "seven")
    arrivals(hearing, silence(1), seven)
    assert hearing.take_back(duration(seven)) == []
    assert not arrivals(hearing, silence(2), seven, silence(0.2), seven)
    [utterance] = hearing.take_back(duration(seven))
    assert utterance.end == pytest.approx(3.1 + 2 * duration(seven), abs=0.2)
    assert not arrivals(hearing, silence(2))


def test_a_quiet_room_is_never_decoded():
    recognizer = Scripted("seven")
    hearing = Hearing(recognizer)
    hearing.expect(for_bid())
    assert not arrivals(hearing, hiss(4, 0.01), silence(1), np.full(512, np.nan, np.float32), hiss(4, 0.0002))
    assert recognizer.results == 0


def test_a_quiet_microphone_is_heard(seven):
    sound = np.concatenate([silence(1), seven * (0.001 / loudness(seven)), silence(1)])
    [(utterance, _)] = arrivals(listening(for_bid(), "seven"), sound + hiss(duration(sound), 0.00003))
    assert utterance.heard[0].sure


def test_talk_that_never_pauses_is_cut_with_nothing_lost_and_few_decodings():
    talk = np.tile(player_speech("banana telephone elephant window marmalade"), 8)
    recognizer = Scripted("banana")
    hearing = Hearing(recognizer)
    hearing.expect(replace(for_bid(), intents=(), commands=("pause",)))
    utterances = [utterance for utterance, _ in arrivals(hearing, silence(1), talk, silence(1))]
    assert max(duration(utterance.samples) for utterance in utterances) < 6
    assert sum(duration(utterance.samples) for utterance in utterances) >= duration(talk) - 0.2
    assert recognizer.results <= duration(talk) / 2


def test_a_soft_last_sound_after_a_lull_reaches_the_recogniser(seven):
    sound = np.concatenate([silence(1), seven, silence(0.25), hiss(0.06, 0.006), silence(1)])
    [(utterance, _)] = arrivals(listening(for_bid(), "seven"), sound + hiss(duration(sound), 0.0003))
    assert utterance.start - utterance.lead + duration(utterance.samples) > 1 + duration(seven) + 0.31


def test_a_voice_stands_out_less_the_louder_the_room(seven):
    presences = []
    for below_db in (40, 14):
        sound = np.concatenate([silence(3), seven, silence(2)])
        room = hiss(duration(sound), loudness(seven) / 10 ** (below_db / 20))
        [(utterance, _)] = arrivals(listening(for_bid(), "seven"), sound + room)
        presences.append(utterance.presence)
    clear, noisy = presences
    assert clear.noise == clear.in_background == noisy.in_background == 0 < noisy.noise
    assert 0.2 < clear.loud_seconds < duration(seven)


def test_one_voice_that_never_pauses_does_not_become_the_background():
    talk = player_speech("and so we went on and on over the hills and down the long road to the sea " * 4)
    utterances = [utterance for utterance, _ in arrivals(listening(for_bid(), "and so on"), silence(1), talk)]
    assert len(utterances) > 1
    assert not any(utterance.presence.in_background for utterance in utterances)
