import json

import numpy as np
import pytest
import soundfile
import soxr

from bench.flite import speech
from host.errors import BadInput
from host.subcommands.hear import hear
from voice.audio import RATE, silence, write_audio
from voice.synthesis.players import player_speech

GOOD = '{"id":"1","audio":"a.flac","expect":"bid"}'


def test_each_kind_of_scene_in_any_rate_and_channel_count(tmp_path, recognizer, capsys):
    ask = "Does anyone have Bob's umbrella?"
    cases = [
        ("Seven.", {"expect": "bid"}, [7]),
        ("Yes.", {"expect": "yesno"}, ["yes"]),
        (ask, {"expect": "ask", "cards": {"Bob": ["cup"], "Ann": []}}, [{"author": "Bob", "card": None}]),
        (ask, {"expect": "ask", "players": ["Bob", "Ann"]}, [{"author": "Bob", "item": "umbrella"}]),
        ("Telephone.", {"expect": "recall", "words": ["telephone", "pear"]}, ["telephone"]),
        ("Michael and Jennifer.", {"expect": "names"}, ["Michael", "Jennifer"]),
        ("We are ready.", {"expect": "ready"}, []),
    ]
    lines = []
    for index, (text, given, _) in enumerate(cases):
        sound = soxr.resample(np.concatenate([silence(0.5), player_speech(text)]), RATE, 44_100)
        soundfile.write(tmp_path / f"{index}.wav", np.stack([sound, sound], axis=1), 44_100)
        lines.append(json.dumps({"id": str(index), "audio": f"{index}.wav", **given}))
    (tmp_path / "scenes.jsonl").write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    hear(tmp_path / "scenes.jsonl", recognizer)
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [row["id"] for row in rows] == [str(index) for index in range(len(cases))]
    assert [row["heard"] for row in rows] == [[{"value": v, "sure": True} for v in values] for *_, values in cases]
    assert "ready" in rows[-1]["text"]
    assert all("seconds" in row for row in rows)


def test_a_hat_scene_credits_slips_by_their_place_in_the_reading(tmp_path, recognizer, capsys):
    for name, voice, texts in (
        ("read", 0, ("Plane.", "Snorkelwick.", "Ice cream.")),
        ("said", 1, ("Snorkelwick.", "Planet.", "Cream.")),
    ):
        sounds = [part for text in texts for part in (silence(1), speech(text, voice))]
        write_audio(tmp_path / f"{name}.wav", np.concatenate(sounds))
    (tmp_path / "scenes.jsonl").write_text('{"id":1,"audio":"said.wav","expect":"hat","reading":"read.wav","count":3}')
    hear(tmp_path / "scenes.jsonl", recognizer)
    heard = json.loads(capsys.readouterr().out)["heard"]
    assert [(one["value"], one["sure"]) for one in heard] == [(0, False), (1, True), (2, False)]


def test_an_empty_recording_holds_nothing(tmp_path, recognizer, capsys):
    write_audio(tmp_path / "a.wav", silence(0))
    (tmp_path / "scenes.jsonl").write_text('{"id":1,"audio":"a.wav","expect":"recall","words":["pear"]}')
    hear(tmp_path / "scenes.jsonl", recognizer)
    assert json.loads(capsys.readouterr().out)["heard"] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("not json", "JSON object"),
        ("[1]", "JSON object"),
        ('{"id":"2","expect":"bid"}', "JSON object"),
        ('{"id":"2","audio":"gone.flac","expect":"bid"}', "no file"),
        ('{"id":"2","audio":"scenes.jsonl","expect":"bid"}', "not sound"),
        ('{"id":"2","audio":"a.flac","expect":"recall","words":"pear"}', "needs its list"),
        ('{"id":"2","audio":"a.flac","expect":"ask","cards":{"Bob":"cup"}}', "an ask needs"),
        ('{"id":"2","audio":"a.flac","expect":"hat","count":2}', "a hat needs"),
        ('{"id":"2","audio":"a.flac","expect":"hat","reading":"a.flac","count":true}', "a hat needs"),
        ('{"id":"2","audio":"a.flac","expect":"hat","reading":"a.flac","count":21}', "a hat needs"),
        ('{"id":"2","audio":"a.flac","expect":"hat","reading":"gone.flac","count":2}', "no file .*gone"),
    ],
)
def test_a_bad_line_is_named_before_anything_is_judged(tmp_path, recognizer, capsys, line, cause):
    write_audio(tmp_path / "a.flac", silence(0.1))
    (tmp_path / "scenes.jsonl").write_text(f"{GOOD}\n{line}\n")
    with pytest.raises(BadInput, match=f"line 2: .*{cause}"):
        hear(tmp_path / "scenes.jsonl", recognizer)
    assert not capsys.readouterr().out


def test_a_listing_that_is_missing_or_not_text(tmp_path, recognizer):
    with pytest.raises(BadInput, match="Cannot read"):
        hear(tmp_path / "gone.jsonl", recognizer)
    (tmp_path / "binary").write_bytes(b"fLaC\xff\xfe\x80")
    with pytest.raises(BadInput, match="not text"):
        hear(tmp_path / "binary", recognizer)
