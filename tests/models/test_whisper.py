"""Fetching and converting, on a miniature model. Every speech test uses the real converted ones."""

import json

import ctranslate2
import numpy as np
import pytest
import safetensors.numpy

from models import ModelError, whisper

NAME = "tiny.en"
WIDTH = 16
SPECIAL = ["endoftext", "startoftranscript", "translate", "transcribe", "startoflm", "startofprev", "nocaptions"]
TOKENS = ["a", "b", *(f"<|{name}|>" for name in (*SPECIAL, "notimestamps"))]


def miniature_weights():
    linear = {"encoder.conv1": (WIDTH, 80, 3), "encoder.conv2": (WIDTH, WIDTH, 3)}
    attentions = ["encoder.layers.0.self_attn", "decoder.layers.0.self_attn", "decoder.layers.0.encoder_attn"]
    shapes = {"decoder.embed_tokens.weight": (len(TOKENS) + 2, WIDTH)}
    for side in ("encoder", "decoder"):
        shapes[f"{side}.embed_positions.weight"] = (1500, WIDTH)
        linear |= {f"{side}.layers.0.{name}": (WIDTH, WIDTH) for name in ("fc1", "fc2")}
        linear |= {f"{side}.{name}": (WIDTH,) for name in ("layer_norm", "layers.0.final_layer_norm")}
    for name in attentions:
        linear |= {f"{name}.{part}_proj": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}
        linear[f"{name}_layer_norm"] = (WIDTH,)
    shapes |= {f"{name}.weight": shape for name, shape in linear.items()}
    shapes |= {f"{name}.bias": (WIDTH,) for name in linear if "k_proj" not in name}
    rng = np.random.default_rng(0)
    return safetensors.numpy.save({f"model.{k}": rng.normal(size=v).astype(np.float16) for k, v in shapes.items()})


@pytest.fixture
def published(server):
    sizes = {f"{side}_{size}": 1 for side in ("encoder", "decoder") for size in ("layers", "attention_heads")}
    settings = {
        "config": sizes | {"vocab_size": len(TOKENS) + 2},
        "generation_config": {"suppress_tokens": [1], "begin_suppress_tokens": [2], "alignment_heads": [[0, 0]]},
        "tokenizer": {
            "model": {"vocab": {"a": 0, "b": 1}},
            "added_tokens": [{"content": token, "id": index} for index, token in enumerate(TOKENS) if index > 1],
        },
    }
    place = f"/openai/whisper-{NAME}/resolve/main"
    server.files |= {f"{place}/{name}.json": json.dumps(content).encode() for name, content in settings.items()}
    server.files[f"{place}/model.safetensors"] = miniature_weights()
    return place


def test_published_weights_become_a_model_that_aligns(published):
    folder = whisper.ensure(NAME)
    model = ctranslate2.models.Whisper(str(folder), compute_type="int8")
    features = ctranslate2.StorageView.from_array(np.ones((1, 80, 200), np.float32))
    [aligned] = model.align(features, [3], [[0, 0]], 200)
    assert len(aligned.text_token_probs) == 2
    assert json.loads((folder / "vocabulary.json").read_bytes()) == [*TOKENS, "<|0.00|>", "<|0.02|>"]
    assert json.loads((folder / "config.json").read_bytes())["suppress_ids"] == [1]


def test_a_model_is_fetched_again_only_when_it_is_damaged(published, server):
    assert whisper.locate(NAME) is None
    folder = whisper.ensure(NAME)
    server.requests.clear()
    assert whisper.ensure(NAME, thorough=True) == whisper.locate(NAME) == whisper.ensure(str(folder)) == folder
    assert server.requests == []
    weights = (folder / "model.bin").read_bytes()
    (folder / "model.bin").write_bytes(weights[:100])
    assert whisper.locate(NAME) is None
    assert (whisper.ensure(NAME) / "model.bin").read_bytes() == weights


def test_weights_that_cannot_be_converted_install_nothing(published, server):
    server.files[f"{published}/model.safetensors"] = b"<html>Sign in to this Wi-Fi</html>"
    with pytest.raises(ModelError, match="Cannot convert"):
        whisper.ensure(NAME)
    assert whisper.locate(NAME) is None


@pytest.mark.parametrize("name", whisper.NAMES)
def test_the_known_models_are_checked(server, name):
    server.files[f"/openai/whisper-{name}/resolve/{whisper._REVISIONS[name]}/config.json"] = b"{}"
    with pytest.raises(ModelError, match="wrong checksum"):
        whisper.ensure(name)


def test_what_is_no_model_is_refused_without_going_online(server, tmp_path):
    for given in (str(tmp_path), "bsae", "../base"):
        with pytest.raises(ModelError, match=r"not a Whisper model.*tiny, base, small"):
            whisper.ensure(given)
    assert server.requests == []


def test_a_model_that_cannot_be_had_gives_way_to_its_stand_in(published, capsys):
    assert whisper.ensure_one(("medium.en", NAME)) == whisper.installed(("medium.en", NAME)) == whisper.folder(NAME)
    assert f"{NAME} stands in" in capsys.readouterr().err
    with pytest.raises(ModelError):
        whisper.ensure_one(("medium.en", "medium"))


def test_a_poor_line_starts_no_download_of_a_stand_in_but_one_that_is_there_serves(published, server):
    server.files["/openai/whisper-medium.en/resolve/main/config.json"] = b"{}"
    server.faults += ["busy"] * 100
    with pytest.raises(ModelError, match="is busy"):
        whisper.ensure_one(("medium.en", NAME))
    assert not any(NAME in path for path, _ in server.requests)
    server.faults.clear()
    whisper.ensure(NAME)
    server.faults += ["busy"] * 100
    assert whisper.ensure_one(("medium.en", NAME)) == whisper.folder(NAME)
