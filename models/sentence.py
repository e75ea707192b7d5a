"""The sentence model, all-MiniLM-L6-v2: fetched from its makers' repository, and converted for CTranslate2."""

from pathlib import Path

from models import store

NAME = "all-MiniLM-L6-v2"
_SHA256 = {
    "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
}


def locate() -> Path | None:
    """The model's folder, if it is ready for use. Never goes online."""
    return folder() if store.intact(folder()) else None


def ensure(*, thorough: bool = False) -> Path:
    """The model's folder, fetched first if it is missing or damaged. `thorough` reads every byte of it."""
    return store.install(folder(), _build, thorough=thorough)


def folder() -> Path:
    return store.root() / NAME


def _build(target: Path, downloads: Path) -> None:
    from models.download import download, hub_url
    from models.sentence_conversion import convert

    for file, digest in _SHA256.items():
        download([hub_url(f"sentence-transformers/{NAME}", file)], downloads / file, digest, "the sentence model")
    convert(downloads, target)
