"""A loud, careless party, on audio. Every time here is on the audio clock."""

import json

import pytest

from bench.flite import speech
from host.subcommands.hear import hear
from tests import systems
from tests.host.decks import dealt_game, winning_ask
from tests.host.speech import clear_words, recall
from tests.host.table import play
from voice.audio import duration
from voice.devices.simulated import Echo, SimulatedDevice
from voice.synthesis import VoiceFault
from voice.synthesis.speaker import Speaker

pytestmark = systems.flite

GOSSIP = [
    "Did anyone see the football last night?",
    "I have to get up early tomorrow for the dentist.",
    "Robert's car broke down again on the way here.",
    "Could somebody pass me the lemonade?",
    "No, I think that film was much too long.",
    "We stayed there for two weeks in the summer.",
]


@pytest.fixture
def memory(tmp_path, recognizer):
    def play_memory(script, flags="--distraction 0", **room):
        arguments = f"memory --players Alice,Robert --seed 2 {clear_words(tmp_path)} {flags}"
        return play(arguments, script, recognizer=recognizer, most_retries=1, **room)

    return play_memory


def moves(table):
    return [event for event in table.events if event["type"] not in ("say", "listening", "heard", "round_started")]


@pytest.mark.parametrize("delay", [0.05, 0.4])
def test_the_host_takes_no_move_from_its_own_echo(delay, tmp_path, recognizer):
    def script(table):
        yield "We are ready."
        for command in ("help", "rules"):
            table.type(f"game master, {command}")
            yield 5
        assert table.prompt == ("ask", "Alice")
        assert [event["text"] for event in table.of("heard")][1:] == ["game master, help", "game master, rules"]

    device = SimulatedDevice(echo=Echo(gain=1.0, delay=delay))
    assert not moves(play(dealt_game(tmp_path), script, recognizer=recognizer, device=device))


def test_a_player_can_pause_over_the_host(memory):
    def script(table):
        table.hooks["say"] = lambda: table.hooks.pop("say") and table.simulation.speak("Game master, pause.", after=12)
        table.type("game master, rules")
        asked = table.now
        yield 1
        assert table.board.scene.paused
        assert table.of("say")[-1]["at"] - asked < 17

    memory(script, device=SimulatedDevice(echo=Echo(gain=0.5, delay=0.1)))


def test_an_answer_begun_200_ms_after_the_host_is_heard_whole(memory):
    def script(table):
        table.simulation.speak("Seven words.", after=0.2)
        yield 3

    assert memory(script, device=SimulatedDevice(echo=Echo(delay=0.15))).of("bid_taken")[0]["count"] == 7


def test_hecklers_earn_nothing_even_over_the_call_for_silence(memory):
    def heckle(table):
        channel, (first, second) = table.simulation.channel, table.words
        table.simulation.speak(f"Stop. I'm done. {first}.", 1, after=channel.quiet_at - channel.now + 0.1)
        shout = speech(f"Come on and look at that great big yellow {second} I give up", 2)
        table.simulation.quiet_at = table.simulation.device.add(shout, channel.quiet_at + 5.5)

    def script(table):
        table.hooks["distraction"] = lambda: heckle(table)
        yield "I'll try two."
        yield 3
        assert table.prompt == ("recall", "Alice")
        assert not table.of("word_got")
        yield "I give up."

    assert memory(script, "--distraction 6").of("verdict")[0]["got"] == ()


@pytest.mark.parametrize(("begun", "won"), [(-0.5, True), (0.5, False)])
def test_a_word_counts_by_when_it_was_begun(begun, won, memory):
    def script(table):
        yield "I'll try one."
        deadline = table.simulation.channel.quiet_at + 8
        table.simulation.device.add(speech(table.words[0]), deadline + begun)
        yield 12

    assert memory(script, "--distraction 0 --recall 8").of("verdict")[0]["won"] is won


def test_a_misheard_word_is_played_back_for_a_vote(memory):
    def script(table):
        yield from ("I'll try one.", "Wheelbarrow.", "I give up.")
        yield f"Game master, I said {table.words[0]}."
        asked = next(event for event in table.of("say") if "did Alice say" in event["text"])
        spoken = sum(duration(speaker.render(event["text"])) for event in table.of("say")[-2:])
        assert table.of("listening")[-1]["at"] - asked["at"] > spoken + duration(speech("Wheelbarrow."))
        yield "Yes, that's right."

    speaker = Speaker()
    assert memory(script, speaker=speaker).scores["Alice"] == 1


def test_a_silent_table_is_reminded_and_then_paused(memory):
    def script(table):
        yield 130
        assert table.reply.count("No rush") == 1
        assert table.board.scene.paused
        yield "Let's carry on."
        assert table.prompt == ("bid", "Alice")

    memory(script)


def test_five_minutes_of_talk_make_no_move_and_little_nagging(tmp_path, recognizer):
    def script(table):
        yield "We are ready."
        began, lines = table.now, len(table.of("say"))
        for turn in range(30):
            table.simulation.speak(GOSSIP[turn % len(GOSSIP)], turn % 5, after=1.5 + turn % 3 * 6)
        yield 1
        assert table.now - began > 300
        assert len(table.of("say")) - lines <= 2, table.reply
        assert not moves(table)
        yield winning_ask(table)

    assert play(dealt_game(tmp_path), script, recognizer=recognizer).scores["Alice"] == 2


def test_a_microphone_lost_in_mid_recall_costs_nothing(memory):
    def script(table):
        yield "I'll try two."
        first = table.words
        device.unplug()
        yield 0.3
        assert "microphone has stopped" in table.reply
        assert (table.prompt, table.board.scene.countdown) == (("bid", "Alice"), None)
        device.plug_in()
        yield 0.3
        yield "I'll try two."
        assert not set(first) & set(table.words)
        yield from recall(table, table.words)

    device = SimulatedDevice()
    assert memory(script, device=device).scores["Alice"] == 4


def test_with_no_voice_captions_and_flashed_words_carry_the_game(memory):
    def script(table):
        yield "I'll try two."
        assert table.flashed == [*table.words, None]
        yield from recall(table, table.words)

    speaker = Speaker()
    speaker.close()
    with pytest.raises(VoiceFault):
        speaker.render("Hello")
    table = memory(script, speaker=speaker)
    assert table.said.count("Captions will carry the game") == 1
    assert table.scores["Alice"] == 4


def test_a_recording_is_kept_only_when_asked_and_replays(memory, tmp_path, recognizer, unplug_home, capsys):
    def script(table):
        yield "I'll try one."
        yield table.words[0]

    table = memory(script, f"--distraction 0 --record {tmp_path}/kept")
    assert {path.suffix for path in unplug_home.rglob("*.*")} == {".json", ".jsonl"}
    capsys.readouterr()
    hear(tmp_path / "kept" / "scenes.jsonl", recognizer)
    replayed = [json.loads(line)["heard"] for line in capsys.readouterr().out.splitlines()]
    assert [[heard["value"] for heard in scene] for scene in replayed] == [[1], table.words]


def test_a_late_nobody_gets_no_reply(recognizer):
    def script(table):
        yield from ("We are ready.", "Nobody.", 1)
        assert (table.of("heard")[-1]["text"], table.of("say")[-1]["text"][:12]) == ("Nobody.", "Alice starts")

    play("couples --players Alice,Robert,Dianne", script, recognizer=recognizer)
