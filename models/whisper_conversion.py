"""Turns OpenAI's published Whisper weights into a CTranslate2 int8 model, with numpy alone."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from ctranslate2.specs.whisper_spec import WhisperSpec
from safetensors import safe_open

Tensor = npt.NDArray[np.float32]

SECONDS_PER_TIMESTAMP = 0.02


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = _Weights(source / "model.safetensors")
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", config["vocab_size"]))
    spec.validate()
    spec.optimize()  # stores the embeddings and the projection, which are equal, once
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


class _Weights:
    """Copies tensors into a spec, quantising each as it is read so that the full weights are never in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def tensor(self, name: str) -> Tensor:
        # Opened for each tensor, or every page read from the mapped file would stay resident.
        with safe_open(self._path, framework="numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), dtype=np.float32)

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def linear(self, spec: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's key projections have no bias."""
        matrices = [self.tensor(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(matrix), np.float32) if name.endswith("k_proj") else self.tensor(f"{name}.bias")
            for name, matrix in zip(names, matrices, strict=True)
        ]
        spec.weight, spec.weight_scale = quantise(np.concatenate(matrices))
        spec.bias = np.concatenate(biases)


def quantise(weight: Tensor) -> tuple[npt.NDArray[np.int8], Tensor]:
    rows = weight.reshape(len(weight), -1)
    peaks = np.maximum(rows.max(axis=1), -rows.min(axis=1))
    scale = (127 / np.where(peaks > 1e-30, peaks, 127)).astype(np.float32)
    scaled = rows * scale[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8).reshape(weight.shape), scale


def _fill_encoder(encoder: Any, weights: _Weights) -> None:
    weights.linear(encoder.conv1, "encoder.conv1")
    weights.linear(encoder.conv2, "encoder.conv2")
    _fill_stack(encoder, weights, "encoder")


def _fill_decoder(decoder: Any, weights: _Weights) -> None:
    embeddings, scale = quantise(weights.tensor("decoder.embed_tokens.weight"))
    for tied in (decoder.embeddings, decoder.projection):
        tied.weight, tied.weight_scale = embeddings, scale
    _fill_stack(decoder, weights, "decoder")
    for index, layer in enumerate(decoder.layer):
        name = f"decoder.layers.{index}.encoder_attn"
        weights.norm(layer.attention.layer_norm, f"{name}_layer_norm")
        weights.linear(layer.attention.linear[0], f"{name}.q_proj")
        weights.linear(layer.attention.linear[1], f"{name}.k_proj", f"{name}.v_proj")
        weights.linear(layer.attention.linear[2], f"{name}.out_proj")


def _fill_stack(stack: Any, weights: _Weights, side: str) -> None:
    stack.position_encodings.encodings = weights.tensor(f"{side}.embed_positions.weight")
    weights.norm(stack.layer_norm, f"{side}.layer_norm")
    for index, layer in enumerate(stack.layer):
        name = f"{side}.layers.{index}"
        weights.norm(layer.self_attention.layer_norm, f"{name}.self_attn_layer_norm")
        weights.linear(layer.self_attention.linear[0], *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        weights.linear(layer.self_attention.linear[1], f"{name}.self_attn.out_proj")
        weights.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
        weights.linear(layer.ffn.linear_0, f"{name}.fc1")
        weights.linear(layer.ffn.linear_1, f"{name}.fc2")


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = json.loads(tokenizer_file.read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens: list[str] = sorted(ids, key=ids.__getitem__)
    # Older tokenizer files leave out the timestamps, which come last.
    return tokens + [f"<|{step * SECONDS_PER_TIMESTAMP:.2f}|>" for step in range(size - len(tokens))]
