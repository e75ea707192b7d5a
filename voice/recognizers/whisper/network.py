"""Whisper's layers on ONNX Runtime.

The judge scores many texts that begin alike. Ready-made decoders take one text at a time; this one takes a mask, and so
a whole tree of tokens in one pass. Each layer is a session of its own, so that loading never holds two copies of much.
"""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from models.whisper_conversion import Tensor
from voice.recognizers.whisper.weights import Weights

HEAD_WIDTH = 64

_MOST_THREADS = 4
_CONTRIBUTED = "com.microsoft"
_OPERATOR_SETS = [helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIBUTED, 1)]
_FILE_VERSION = 9
_ERRORS_ONLY = 3

Memory = tuple[Tensor, Tensor]
"""One layer's keys and values, each as heads by positions by HEAD_WIDTH."""


def _threads() -> int:
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(chosen) if chosen.isdecimal() else min(cores, _MOST_THREADS)


@cache
def _options() -> onnxruntime.SessionOptions:
    onnxruntime.disable_telemetry_events()
    arena, usual = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(
        onnxruntime.OrtMemoryInfo("Cpu", arena, 0, usual), onnxruntime.OrtArenaCfg({})
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads()
    options.log_severity_level = _ERRORS_ONLY
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or one layer's threads starve the next's
    options.add_session_config_entry("session.x64quantprecision", "1")  # or sums overflow on an x86 without VNNI
    return options


class _Graph:
    """Builds one session. Values go by their names."""

    def __init__(self, weights: Weights, *inputs: str) -> None:
        self._weights = weights
        self._inputs = inputs
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *inputs: str | np.ndarray | np.generic, **settings: Any) -> str:
        return self.several(1, operator, *inputs, **settings)[0]

    def several(self, count: int, operator: str, *inputs: str | np.ndarray | np.generic, **settings: Any) -> list[str]:
        outputs = [f"value{len(self._nodes)}.{index}" for index in range(count)]
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self._nodes.append(helper.make_node(operator, names, outputs, **settings))
        return outputs

    def norm(self, x: str, name: str) -> str:
        return self("LayerNormalization", x, *(self._weights.floats(f"{name}/{part}") for part in ("gamma", "beta")))

    def product(self, x: str, name: str) -> str:
        """In eight bits. Each row has a scale of its own, so that no token's score depends on its company."""
        last, zero = np.array([-1]), np.uint8(128)
        peak = self("Max", self("ReduceMax", self("Abs", x), last), np.float32(1e-9))
        step = self("Div", peak, np.float32(127))
        rows = self("QuantizeLinear", self("Div", x, step), np.float32(1), zero)
        matrix, steps = self._weights.bytes_and_steps(f"{name}/weight")
        product = self("MatMulIntegerToFloat", rows, matrix.T, np.float32(1), steps, zero, domain=_CONTRIBUTED)
        return self("Mul", product, step)

    def linear(self, x: str, name: str) -> str:
        return self("Add", self.product(x, name), self._weights.floats(f"{name}/bias"))

    def heads(self, x: str, name: str, parts: int) -> list[str]:
        """A linear layer whose result is `parts` of queries, keys and values, each by head."""
        split = self("Reshape", self.linear(x, name), np.array([0, -1, HEAD_WIDTH]))
        return self.several(parts, "Split", self("Transpose", split, perm=[1, 0, 2]), axis=0, num_outputs=parts)

    def attention(self, queries: str, keys: str, mask: str = "") -> str:
        scores = self("FusedMatMul", queries, keys, transB=1, alpha=HEAD_WIDTH**-0.5, domain=_CONTRIBUTED)
        return self("Softmax", self("Add", scores, mask) if mask else scores)

    def attended(self, x: str, attention: str, values: str, name: str) -> str:
        gathered = self("Transpose", self("MatMul", attention, values), perm=[1, 0, 2])
        return self("Add", x, self.linear(self("Reshape", gathered, np.array([0, -1])), name))

    def feed_forward(self, x: str, name: str) -> str:
        wide = self("Gelu", self.linear(self.norm(x, f"{name}/layer_norm"), f"{name}/linear_0"))
        return self("Add", x, self.linear(wide, f"{name}/linear_1"))

    def session(self, *outputs: str) -> "_Session":
        inputs, results = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
            for names in (self._inputs, outputs)
        )
        graph = helper.make_graph(self._nodes, "layer", inputs, results, self._constants)
        model = helper.make_model(graph, opset_imports=_OPERATOR_SETS, ir_version=_FILE_VERSION)
        return _Session(model.SerializeToString(), self._inputs)

    def _constant(self, value: np.ndarray | np.generic) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


class _Session:
    def __init__(self, model: bytes, inputs: Sequence[str]) -> None:
        self._session = onnxruntime.InferenceSession(model, _options(), ["CPUExecutionProvider"], enable_fallback=False)
        self._session._model_bytes = None  # kept only to start again on another provider, and as large as the weights
        self._inputs = inputs

    def __call__(self, *inputs: Tensor) -> list[Tensor]:
        return list(self._session.run(None, dict(zip(self._inputs, inputs, strict=True))))


def _convolutions(weights: Weights) -> _Session:
    graph, x = _Graph(weights, "mel"), "mel"
    for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
        kernel, bias = weights.floats(f"{name}/weight"), weights.floats(f"{name}/bias")
        x = graph("Gelu", graph("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    return graph.session(graph("Transpose", graph("Squeeze", x, np.array([0])), perm=[1, 0]))


def _encoder_layer(weights: Weights, name: str) -> _Session:
    graph, own = _Graph(weights, "x"), f"{name}/self_attention"
    queries, keys, values = graph.heads(graph.norm("x", f"{own}/layer_norm"), f"{own}/linear_0", 3)
    x = graph.attended("x", graph.attention(queries, keys), values, f"{own}/linear_1")
    return graph.session(graph.feed_forward(x, f"{name}/ffn"))


def _sound_memory(weights: Weights, name: str) -> _Session:
    graph = _Graph(weights, "x")
    return graph.session(*graph.heads(graph.norm("x", "encoder/layer_norm"), f"{name}/attention/linear_1", 2))


def _decoder_layer(weights: Weights, name: str) -> _Session:
    graph = _Graph(weights, "x", "mask", "keys", "values", "sound_keys", "sound_values")
    own, across = f"{name}/self_attention", f"{name}/attention"
    queries, keys, values = graph.heads(graph.norm("x", f"{own}/layer_norm"), f"{own}/linear_0", 3)
    keys, values = graph("Concat", "keys", keys, axis=1), graph("Concat", "values", values, axis=1)
    x = graph.attended("x", graph.attention(queries, keys, "mask"), values, f"{own}/linear_1")
    [queries] = graph.heads(graph.norm(x, f"{across}/layer_norm"), f"{across}/linear_0", 1)
    attention = graph.attention(queries, "sound_keys")
    x = graph.attended(x, attention, "sound_values", f"{across}/linear_2")
    return graph.session(graph.feed_forward(x, f"{name}/ffn"), keys, values, attention)


def _projection(weights: Weights) -> _Session:
    graph = _Graph(weights, "x")
    return graph.session(graph.product(graph.norm("x", "decoder/layer_norm"), "decoder/projection"))


class Network:
    def __init__(self, weights: Weights, timing_heads: Sequence[Sequence[int]]) -> None:
        """`timing_heads` are the layers and heads whose attention follows the sound as it is spoken."""
        self._projection = _projection(weights)
        self._convolutions = _convolutions(weights)
        self._encoder = [_encoder_layer(weights, name) for name in weights.layers("encoder")]
        self._memories = [_sound_memory(weights, name) for name in weights.layers("decoder")]
        self._decoder = [_decoder_layer(weights, name) for name in weights.layers("decoder")]
        self._sound_positions = weights.floats("encoder/position_encodings/encodings")
        self._text_positions = weights.floats("decoder/position_encodings/encodings")
        self._embeddings, self._embedding_steps = weights.bytes_and_steps("decoder/embeddings/weight")
        self._timing_heads = timing_heads
        self.bands = weights.shape("encoder/conv1/weight")[1]
        self.vocabulary_size = len(self._embeddings)
        self.longest_text = len(self._text_positions)

    def encode(self, mel: Tensor) -> list[Memory]:
        """What each layer of the decoder knows of the sound."""
        [x] = self._convolutions(mel[None])
        x = x + self._sound_positions[: len(x)]
        for layer in self._encoder:
            [x] = layer(x)
        return [(keys, values) for keys, values in (memory(x) for memory in self._memories)]

    def decode(
        self, tokens: Sequence[int], positions: Sequence[int], mask: Tensor, text: list[Memory], sound: list[Memory]
    ) -> tuple[Tensor, Tensor]:
        """Each token's state, and where in the sound it looks for the next. The tokens are added to `text`."""
        rows = list(tokens)
        x = self._embeddings[rows] * self._embedding_steps[rows, None] + self._text_positions[list(positions)]
        attentions = []
        for index, layer in enumerate(self._decoder):
            x, keys, values, attention = layer(x, mask, *text[index], *sound[index])
            text[index] = keys, values
            attentions.append(attention)
        return x, np.mean([attentions[layer][head] for layer, head in self._timing_heads], axis=0)

    def logits(self, states: Tensor) -> Tensor:
        return self._projection(states)[0]
