"""Our layers against CTranslate2's own, on the same weights."""

import os
import subprocess
import sys

import ctranslate2
import numpy as np
import pytest

import models.whisper
from bench.flite import speech
from bench.process import ROOT
from voice.judge.ears import Trial
from voice.recognizers.whisper.model import Window
from voice.recognizers.whisper.network import _Graph
from voice.recognizers.whisper.passage import Passage
from voice.recognizers.whisper.spectrogram import log_mel
from voice.recognizers.whisper.tree import Tree
from voice.recognizers.whisper.weights import Weights

SAID = " The badger ate seven plums."
RIVALS = (" The badger ate eleven plums.", " The budgie ate seven plums.", " A banjo")


@pytest.fixture
def window(recognizer):
    return Window(recognizer.ears[0].model, speech(SAID), 5)


def test_a_tree_of_texts_scores_as_each_does_alone_in_the_reference(window):
    model, tree = window.model, Tree(window, "")
    texts = [model.encode(text) for text in (SAID, *RIVALS)]
    tree.read(tree.root.then(tokens) for tokens in texts)
    reference = ctranslate2.models.Whisper(str(models.whisper.installed(models.whisper.QUICK)), compute_type="int8")
    sound = reference.encode(ctranslate2.StorageView.from_array(log_mel(window.samples, window.frames, 80)[None]))
    for tokens in texts:
        [aligned] = reference.align(sound, list(model.task[:-1]), [list(tokens)], window.frames)
        # The reference gives no chance to the end of the text, which tells on the last token.
        assert tree.fits(tokens)[:-1] == pytest.approx(np.log(aligned.text_token_probs[:-1]).tolist(), abs=0.4, rel=0.1)


def test_a_score_ignores_case_and_punctuation_but_not_a_missing_word(window):
    passage = Passage(window, "")
    assert passage.text
    texts = (SAID, "the Badger, ate 7 plums", "The badger ate seven.", RIVALS[0])
    as_said, respelt, cut_short, other = passage.score([Trial(text) for text in texts])
    assert respelt == pytest.approx(as_said, abs=0.5)
    assert max(cut_short, other) < as_said - 4


def test_products_in_eight_bits_do_not_overflow_on_this_processor():
    weights, name = (
        Weights(models.whisper.installed(models.whisper.QUICK) / "model.bin"),
        "encoder/layer_2/ffn/linear_0",
    )
    graph, matrix = _Graph(weights, "x"), weights.floats(f"{name}/weight")
    rows = np.random.default_rng(0).normal(size=(250, matrix.shape[1])).astype(np.float32)
    [product], exact = graph.session(graph.product("x", name))(rows), rows @ matrix.T
    assert np.abs(product - exact).max() < 0.1 * exact.std()


def test_the_runtime_keeps_no_telemetry(tmp_path):
    program = "from voice.recognizers.whisper.network import _options; _options()"
    variables = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "CI")}
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=variables | home, check=True)
    assert list(tmp_path.iterdir()) == []
