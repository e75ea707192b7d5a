"""The bed, the decoys and the countdown: when they sound, and when they must not."""

import numpy as np
import pytest

from host.channels.inbox import Message
from host.channels.typed import TypedChannel
from host.conversation.conversation import _act_on_due
from host.conversation.question import Cue
from host.games.memory.decoys import Decoys, is_unlike_all
from host.games.memory.easy import easy_words
from tests.host.speech import clear_words
from tests.host.table import play
from voice.audio import RATE
from voice.devices.simulated import Echo, SimulatedDevice

DECOYS = ("walrus", "pencil", "cupcake", "igloo", "trumpet", "zipper", "waffle")
GAME = "memory --players Ann,Bob --seed 1"


@pytest.fixture(autouse=True)
def _known_decoys(monkeypatch, request):
    if "real_decoys" not in request.node.name:
        monkeypatch.setattr(Decoys, "pick", lambda *_, **__: DECOYS)


@pytest.fixture
def sounds(monkeypatch):
    """What a typed game would have sounded, as (what, when, detail). Its voice takes a second for a word."""
    made = []

    def note(channel, detail=None, *_, what):
        made.append((detail if what == "chime" else what, channel.now, detail))
        if what == "speak_word":
            channel.quiet_at = channel.now + 1

    for what in ("chime", "start_bed", "stop_bed", "speak_word"):
        monkeypatch.setattr(TypedChannel, what, lambda *given, what=what: note(*given, what=what))
    monkeypatch.setattr(TypedChannel, "audible", True)
    return made


def when(sounds, what):
    return [at for kind, at, _ in sounds if kind == what]


def decoys_in(sounds):
    return [(word, at) for _, at, word in sounds if word in DECOYS]


def recall_began(table):
    return next(event["at"] for event in table.of("say") if event["text"].startswith("Silence"))


def test_decoys_leave_gaps_and_the_end_free_and_are_not_repeated(sounds):
    def script(table):
        yield from ("2", "Game master, repeat")
        assert "Silence" in table.reply and "Walrus" not in table.reply

    table = play(GAME, script)
    words, times = zip(*decoys_in(sounds), strict=True)
    assert words == DECOYS and min(np.diff(times)) >= 3.5 and times[-1] < recall_began(table) - 2.9
    assert "and so will I" in table.said and "Walrus!" in table.said


def test_a_decoy_that_would_run_into_the_silence_is_dropped(sounds, monkeypatch):
    def slowly(channel, word, seconds):
        channel.quiet_at = channel.now + (9 if word in DECOYS else 1)

    monkeypatch.setattr(TypedChannel, "speak_word", slowly)
    table = play(f"{GAME} --distraction 8", lambda table: iter(["2"]))
    assert "Walrus" not in table.said and table.context.channel.quiet_at < recall_began(table)


def test_with_no_voice_the_host_neither_joins_in_nor_says_that_it_will():
    table = play(GAME, lambda table: iter(["2"]))
    assert "Silence" in table.said and "Walrus" not in table.said and "so will I" not in table.said


@pytest.mark.parametrize(
    ("flags", "joins_in"),
    [
        ("--players Ann", True),
        ("--players Ann,Bob,Cy", True),
        ("--players Ann,Bob,Cy,Di", False),
        ("--players Ann,Bob,Cy,Di --heckle on", True),
        ("--players Ann,Bob --heckle off", False),
        ("--players Ann,Bob --host quiet --heckle on", True),
    ],
)
def test_the_host_joins_in_at_small_tables_or_when_asked(sounds, flags, joins_in):
    play(f"memory {flags}", lambda table: iter(["2"]))
    assert bool(decoys_in(sounds)) == joins_in


def test_a_childs_real_decoys_are_easy_and_unlike_the_list(sounds):
    table = play(f"{GAME} --easy Ann", lambda table: iter(["8"]))
    decoys = [word for kind, _, word in sounds if kind == "speak_word"][8:]
    assert len(decoys) == 7 and all(word in easy_words() and is_unlike_all(word, table.words) for word in decoys)


def test_a_quiet_host_keeps_only_the_warning(sounds):
    def script(table):
        table.context.settings.quiet_host = True
        yield from ("2", 61)

    play(GAME, script)
    assert when(sounds, "WARNING") and not (when(sounds, "COUNTDOWN") or when(sounds, "start_bed") or decoys_in(sounds))


def test_a_real_hats_slips_rule_decoys_out(sounds):
    play(f"{GAME} --paper", lambda table: iter(["ready", "2", "pencils", "cake"]))
    assert [word for word, _ in decoys_in(sounds)][:2] == ["walrus", "igloo"]


def test_a_cue_whose_work_an_earlier_one_has_done_is_left_alone():
    work = ["the last batch of slips"]
    _act_on_due([Cue(lambda: bool(work), work.clear), Cue(lambda: bool(work), work.pop, once=False)])
    assert work == []


def test_a_slip_that_was_never_heard_silences_the_host(sounds):
    table = play(f"{GAME} --paper", lambda table: iter(["ready", "2", "tiger", "that's all", "yes"]))
    assert when(sounds, "start_bed") and not decoys_in(sounds) and "so will I" not in table.said


@pytest.mark.parametrize(("paused_after", "countdowns"), [(None, 1), (5, 1), (17, 0)])
def test_the_countdown_ends_with_the_clock_or_not_at_all(sounds, paused_after, countdowns):
    def script(table):
        yield "2"
        if paused_after:
            yield from (paused_after, "Game master, pause", 30)
            sounds.clear()
            yield "Carry on"
        yield 21

    ended = play(f"{GAME} --distraction 0 --recall 20", script).of("verdict")[0]["at"]
    assert [ended - at for at in when(sounds, "COUNTDOWN")] == [pytest.approx(5.5, abs=0.3)] * countdowns


def test_the_countdown_stops_with_the_last_word(sounds):
    def script(table):
        yield from ("1", 9)
        yield table.words[0]

    table = play(f"{GAME} --distraction 0 --recall 12", script)
    assert when(sounds, "COUNTDOWN") < when(sounds, "stop_bed") == [table.of("word_got")[0]["at"]]


def test_a_very_short_recall_has_no_countdown(sounds):
    assert play(f"{GAME} --distraction 0 --recall 6", lambda table: iter(["1", 7])).of("verdict")
    assert not when(sounds, "COUNTDOWN")


def test_aloud_a_pause_is_heard_over_the_bed_and_the_recall_is_left_in_silence(recognizer, tmp_path):
    def call_a_pause():
        table.simulation.speak("Game master, pause.", 2, after=table.context.announcer.speech.seconds_left + 2.6)

    def script(players):
        nonlocal table
        table = players
        table.hooks["distraction"] = call_a_pause
        yield Message("1")
        assert table.board.scene.paused and "Walrus!" in table.said and "Pencil" not in table.said
        moments["paused"] = table.now
        yield from (1, Message("Carry on"))
        moments["recall"] = table.now
        yield f"{table.words[0]}."

    table, moments, device = None, {}, SimulatedDevice(echo=Echo())
    music, take = [], device.mixer.take
    device.mixer.take = lambda count: (music.append(taken := take(count)), taken)[1]
    play(f"{GAME} --distraction 9 {clear_words(tmp_path)}", script, recognizer=recognizer, device=device)
    speech, bed = (np.concatenate(track) for track in zip(*music, strict=True))

    def sounded(track, start, end):
        return track[round(start * RATE) : round(end * RATE)].any()

    paused, silence = moments["paused"], recall_began(table)
    assert sounded(bed, table.of("distraction")[0]["at"], paused) and not sounded(bed, paused - 1, paused + 1)
    assert sounded(bed, silence - 2, silence) and not sounded(bed, moments["recall"] - 1.4, moments["recall"])
    assert "Pencil!" in table.said and not sounded(speech + bed, silence - 0.5, silence)
    assert table.of("verdict")[0]["won"]
