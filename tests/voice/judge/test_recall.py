"""Listed words among other talk, with Whisper's ears."""

from dataclasses import dataclass, field

import numpy as np
import pytest

from bench.flite import speech
from host.phrases.expectations import for_recall
from tests import systems
from voice.audio import loudness, silence
from voice.hearing.utterances import Hearing
from voice.judge.judge import Judge

pytestmark = systems.flite


@dataclass
class CountedEar:
    ear: object
    hearings: list = field(default_factory=list)

    def listen(self, expectation):
        self.hearings.append(expectation)
        return self.ear.listen(expectation)


def recall(recognizer, words, sound):
    hearing = Hearing(recognizer)
    hearing.expect(for_recall(words))
    utterances = hearing.feed(sound) + hearing.flush()
    return utterances, {one.slots["word"] for one in hearing.review(utterances) if one.sure}


def one_by_one(*texts):
    return np.concatenate([part for text in texts for part in (silence(0.9), speech(text))] + [silence(1)])


def test_a_run_of_sounds_in_other_talk_is_not_a_listed_word(recognizer):
    talk = one_by_one("I do not know it very well at all.", "We can all go in a car to the sea.")
    assert recall(recognizer, ["knowledge", "canal", "cartoon", "giraffe"], talk)[1] == set()


def test_a_word_in_a_sentence_counts_even_when_it_is_the_first(recognizer):
    said = one_by_one("I think that there was a lantern in it.", "And then it was the pig.")
    assert recall(recognizer, ["lantern", "pig", "giraffe"], said)[1] == {"lantern", "pig"}


@pytest.mark.parametrize(("times_the_crowd", "heard_again"), [(0.7, False), (2, True)])
def test_the_careful_model_leaves_the_talk_behind_the_player_alone(recognizer, times_the_crowd, heard_again):
    talk = one_by_one(*["We can all go in a car to the sea.", "I do not know it very well at all."] * 2)
    talk = np.concatenate([silence(5), talk])  # time to learn the room
    murmur = speech("and more heavy rain is moving in from the west over the hills later on this evening", 1)
    crowd = sum(np.roll(np.resize(murmur, len(talk)), 23_757 * voice) for voice in range(8))
    sound = 0.02 * (crowd / loudness(crowd) + times_the_crowd * talk / loudness(talk))
    careful = CountedEar(recognizer.ears[1])
    utterances, credited = recall(Judge(recognizer.ears, recognizer.odds, careful), ["giraffe", "piano"], sound)
    assert sum(utterance.end - utterance.start for utterance in utterances) > 7
    assert (credited, bool(careful.hearings)) == (set(), heard_again)
