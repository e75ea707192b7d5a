"""The real library and a real model, through the real listener and dialogue."""

import ctypes
import json
import os
import random
import shutil
from contextlib import closing

import numpy as np
import pytest

from host.channels.inbox import Message
from host.display.outputs import Output
from host.evening.evening import Evening
from host.games.memory.slips import Slips, by_name
from host.games.memory.study import Study
from host.phrases.expectations import for_ask, for_bid, for_recall, for_slips
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from models import ModelError
from tests.korean import CAR, CAT, COMPUTER, ICE_CREAM, MODEL, TEACHER, korean_recognizer, korean_speech
from voice.audio import RATE, duration, silence
from voice.devices.simulated import SimulatedDevice
from voice.expectation import Expectation
from voice.grammar import Grammar
from voice.hearing.utterances import Hearing
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker

LIST = (TEACHER, CAR, CAT)
RECALL = for_recall(LIST, rivals=(COMPUTER, ICE_CREAM))
LEAD, GAP = 0.6, 1.4


@pytest.fixture(autouse=True)
def _same_dither():
    """Kaldi adds noise from C's rand(), so a result would depend on which tests had run before."""
    korean_recognizer()
    (ctypes.cdll.msvcrt if os.name == "nt" else ctypes.CDLL(None)).srand(2)


def in_a_room(*parts):
    sound = np.concatenate([silence(LEAD), *parts])
    return sound + np.random.default_rng(0).normal(0, 0.0005, len(sound)).astype(np.float32)


def listening(expectation, recognizer=None):
    hearing = Hearing(recognizer or korean_recognizer())
    hearing.expect(expectation)
    return hearing


def hear(hearing, *texts):
    return hearing.feed(in_a_room(*(part for text in texts for part in (korean_speech(text), silence(GAP)))))


def credited(heard):
    return [each.slots["word"] for each in heard if each.sure]


def test_a_recall_has_each_word_once_with_its_time_and_sound_and_lacks_the_missing_one():
    hearing = listening(RECALL)
    cat, car = hearing.review(hear(hearing, CAT, CAR, CAT))
    assert credited([cat, car]) == [CAT, CAR]
    assert cat.start == pytest.approx(LEAD, abs=0.3)
    assert car.start == pytest.approx(LEAD + duration(korean_speech(CAT)) + GAP, abs=0.3)
    assert duration(car.clip) == pytest.approx(duration(korean_speech(CAR)), abs=0.6)


def test_a_word_that_is_not_on_the_list_is_refused():
    hearing = listening(RECALL)
    utterances = hear(hearing, COMPUTER, ICE_CREAM)
    assert len(utterances) == 2
    assert credited(hearing.review(utterances)) == []


def test_a_word_at_the_deadline_counts_with_no_silence_after_it():
    hearing = listening(RECALL)
    assert hearing.feed(in_a_room(korean_speech(CAR))) == []
    [car] = hearing.review(hearing.flush())
    assert credited([car]) == [CAR]
    assert car.start < hearing.now - 0.5


def test_a_result_taken_in_mid_word_does_not_spoil_the_word():
    sound = in_a_room(korean_speech(CAT), silence(0.4), korean_speech(CAR), silence(0.3))
    cut = len(sound) - len(korean_speech(CAR))
    decoding = korean_recognizer().begin(RECALL)
    decoding.feed(sound[:cut])
    decoding.result()
    decoding.feed(sound[cut:])
    _, heard = decoding.result()
    assert credited(heard) == [CAT, CAR]
    assert heard[1].start == pytest.approx(LEAD + duration(korean_speech(CAT)) + 0.4, abs=0.3)


@pytest.mark.parametrize(("spoken", "author"), [(TEACHER, "Ann"), (CAT, "Bob")])
def test_an_ask_is_parsed_and_its_item_is_not_forced_onto_a_card(tmp_path, spoken, author):
    template = "{player} {item} 가지고 있어요"
    (tmp_path / "ask.yaml").write_text(json.dumps({"intents": {"ask": {"data": [{"sentences": [template]}]}}}))
    names, cards = {"Ann": TEACHER, "Bob": CAT}, {"Ann": (CAR,), "Bob": (CAR,)}
    expectation = Expectation(Grammar([tmp_path / "ask.yaml"]), ("ask",), names=names, items=cards)
    [utterance] = hear(listening(expectation), f"{spoken} {COMPUTER} 가지고 있어요")
    [ask] = utterance.heard
    assert (ask.intent, ask.slots["player"], ask.slots["card"]) == ("ask", author, None)
    assert ask.slots["item"].replace(" ", "") in utterance.text.replace(" ", "")


def test_a_word_that_the_model_lacks_is_never_printed_and_goes_to_the_table(capfd):
    assert korean_recognizer().can_hear(CAT)
    assert not korean_recognizer().can_hear("zeppelin")
    hearing = listening(for_recall([CAT, "zeppelin"], rivals=["dirigible", COMPUTER]))
    utterances = hear(hearing, CAT, COMPUTER)
    cat, zeppelin = hearing.review(utterances)
    assert (cat.sure, zeppelin.sure, zeppelin.slots["word"]) == (True, False, "zeppelin")
    assert zeppelin.clip is utterances[1].samples
    assert capfd.readouterr() == ("", "")


def test_two_hundred_grammar_changes_do_no_harm(capfd):
    """A grammar that is empty, or changed in mid-word, is what aborts the library."""
    chance, speech = random.Random(0), korean_speech(CAT)
    others = [for_bid(), for_ask({"Ann": TEACHER}), for_recall([]), for_recall(["zeppelin"])]
    talk = np.array_split(in_a_room(speech, silence(15), speech, silence(15)), 200)
    hearing, ended = listening(RECALL), 0
    for change in range(200):
        expectation = others[change // 4 % 4] if change % 4 == 0 else for_recall(chance.sample(LIST, change % 4))
        hearing.expect(expectation)
        ended += len(hearing.feed(talk[change]))
        decoding = korean_recognizer().begin(expectation)
        decoding.feed(speech[RATE // 5 :][: chance.choice((0, 1, 320, 800))])
        if change % 2:
            decoding.result()
        del decoding
    assert ended == 2
    hearing.expect(RECALL)
    assert credited(hearing.review(hear(hearing, CAT))) == [CAT]
    assert capfd.readouterr() == ("", "")


def test_a_model_without_grammars_matches_its_open_transcript(monkeypatch):
    recognizer = korean_recognizer()
    monkeypatch.setattr(recognizer._kaldi, "_takes_grammar", False)
    [unguided] = hear(listening(RECALL, recognizer), CAT)
    assert CAT not in unguided.text
    assert unguided.heard == ()
    [utterance] = hear(listening(for_recall(["있어요"]), recognizer), "가지고 있어요")
    assert [heard.slots["word"] for heard in utterance.heard] == ["있어요"]


def test_a_broken_model_is_named(tmp_path):
    shutil.copytree(MODEL / "conf", tmp_path / "conf")
    (tmp_path / "am").mkdir()
    (tmp_path / "am/final.mdl").write_bytes(b"not a model")
    with pytest.raises(ModelError, match="cannot load the model"):
        load_recognizer("vosk", str(tmp_path))


class TurnOver(Exception):
    pass


class Rememberer(Output):
    """Types the bid, for which the host has only English phrases, and speaks the recall."""

    def __init__(self, forgets):
        self.forgets, self.words = forgets, []

    def emit(self, kind, /, **fields):
        if kind == "words":
            self.words = fields["words"][self.forgets :]
        elif kind == "listening" and fields["expect"] == "recall":
            at = max(self.table.device.now, self.table.channel.quiet_at)
            while self.words:
                at = self.table.device.add(korean_speech(self.words.pop()), at + GAP)
        elif kind == "listening":
            self.table.channel.inbox.put(Message({"bid": "3", "yesno": "no"}[fields["expect"]]))
        elif kind == "scores" and any(fields["scores"].values()):
            raise TurnOver(fields["scores"])


@pytest.mark.parametrize(("forgets", "points"), [(0, 9), (1, -9)])
def test_a_whole_memory_turn(tmp_path, unplug_home, forgets, points):
    (tmp_path / "words.txt").write_text("\n".join(LIST), "utf-8")
    # Seeded, because in one order of the three words the Korean model misses one.
    flags = parse(["memory", "--words", str(tmp_path / "words.txt"), "--distraction=0", "--recall=12", "--seed=0"])
    player = Rememberer(forgets)
    with closing(Speaker(None)) as speaker, pytest.raises(TurnOver) as over:
        player.table = Simulation(SimulatedDevice(), speaker, korean_recognizer(), player, unplug_home, flags)
        seat_from_flag(player.table.context.roster, "마이클,로버트,스티브")
        Evening(player.table.context, flags).run("memory")
    assert over.value.args[0] == {"마이클": points, "로버트": points, "스티브": 0}


@pytest.mark.parametrize("said", [COMPUTER, ICE_CREAM])
def test_a_word_that_the_grammar_forces_onto_the_list_is_only_a_doubt(said):
    hearing = listening(for_recall(LIST))
    assert {heard.sure for heard in hearing.review(hear(hearing, said))} == {False}


def test_slips_from_a_real_hat_are_learned_by_open_decoding():
    """The model garbles every one of these words, and finds them again all the same, if only as doubts."""
    hearing, slips = listening(for_slips("reader")), Slips()
    for utterance in hear(hearing, COMPUTER, CAR, ICE_CREAM):
        slips.take(utterance.text, utterance.heard, utterance.start, spoken=True)
    named = by_name(Study(hearing, slips.counted).finish())
    assert len(named) == 3
    hearing.expect(for_recall(named, guesses=[slip.guesses for slip in named.values()]))
    heard = hearing.review(hear(hearing, ICE_CREAM, COMPUTER))
    computer, car, ice_cream = named
    assert {computer, ice_cream} <= {each.slots["word"] for each in heard}
    assert car not in credited(heard)
