"""A Piper voice cut into its three stages, so that the start of a sentence can sound before its end is worked out."""

import shutil
from functools import partial
from pathlib import Path

from models import ModelError, store

SETTINGS = "settings.json"
# Each stage's inputs and outputs, by the names that Piper's exporter gives them.
_STAGES = {
    "text": (
        ["input", "input_lengths", "scales"],
        ["/enc_p/Split_output_0", "/enc_p/Split_output_1", "/Mul_1_output_0"],
    ),
    "flow": (["/Add_output_0", "/Cast_2_output_0"], ["/Mul_7_output_0"]),
    "sound": (["/Mul_7_output_0"], ["/dec/Tanh_output_0"]),
}


def folder(voice: Path) -> Path:
    return store.root() / f"piper-{voice.stem}-parts"


def locate(voice: Path) -> Path | None:
    return folder(voice) if store.intact(folder(voice)) else None


def ensure(voice: Path, *, thorough: bool = False) -> Path:
    """The folder with text.onnx, flow.onnx, sound.onnx and the settings, made from the voice's .onnx file."""
    return store.install(folder(voice), partial(_build, voice), thorough=thorough)


def _build(voice: Path, target: Path, downloads: Path) -> None:
    import onnx
    from onnx.utils import Extractor

    try:
        model = onnx.load(voice)
        for name in {name for inputs, outputs in _STAGES.values() for name in (*inputs, *outputs) if "/" in name}:
            model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        extractor = Extractor(model)
        for stage, (inputs, outputs) in _STAGES.items():
            onnx.save(extractor.extract_model(inputs, outputs), target / f"{stage}.onnx")
    except OSError:
        raise
    except Exception as error:  # protobuf's and onnx's errors share no narrower base
        raise ModelError(
            f"{voice} is damaged, or is not a Piper voice with one speaker ({error}). "
            "`unplug models --voice natural` fetches the usual one."
        ) from error
    shutil.copyfile(f"{voice}.json", target / SETTINGS)
