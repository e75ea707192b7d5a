"""Memory with a real hat, in a simulated room. What the test is not about is typed."""

from host.channels.inbox import Message
from tests.host.table import play
from voice.devices.simulated import Echo, SimulatedDevice


def test_a_turn_with_a_bystander_a_cut_off_reader_and_a_loss(recognizer, monkeypatch):
    def cut_off():
        table.hooks.clear()
        table.simulation.speak("Hang on, there's one more.", after=table.context.announcer.speech.seconds_left + 0.2)

    def script(players):
        nonlocal table
        table, played = players, []
        monkeypatch.setattr(table.context.channel, "play_back", played.append)
        table.hooks["distraction"] = cut_off
        yield from (Message("ready"), Message("2"), "Umbrella.", "Who wrote this one?", "Hospital.")
        last_slip_ended = table.simulation.quiet_at
        yield 1
        assert table.of("distraction")[0]["at"] - last_slip_ended < 1.5
        assert "Read on" in table.said
        yield from ("Crocodile.", 1, "Umbrella.")
        assert len(table.of("word_got")) == 1
        yield Message("I give up")
        assert len(played) == 1 and not table.of("verdict")
        assert not any(word in str(table.events).lower() for word in ("umbrella", "crocodile", "hospital"))
        yield Message("yes")

    table = None
    flags, device = "memory --paper --players Ann,Bob --distraction 4", SimulatedDevice(echo=Echo())
    [verdict] = play(flags, script, recognizer=recognizer, device=device).of("verdict")
    assert [word.lower() for word in verdict["missed"]] == ["crocodile"]
