"""`--record`: keeps what the table said as a listing that `unplug hear` replays, for reporting a mishearing."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from host.conversation.question import Question
from host.errors import BadInput
from voice.audio import silence, write_audio
from voice.heard import Utterance

_MARGIN = silence(0.5)


class Recorder:
    def __init__(self, folder: Path, notices: list[str]) -> None:
        self._listing = folder / "scenes.jsonl"
        self._notices = notices
        self._stopped = False
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._listing.touch(mode=0o600)
            self._count = len(self._listing.read_bytes().splitlines())
        except OSError as error:
            raise BadInput(f"--record: cannot write in {folder} ({error.strerror}). Choose another folder.") from None

    def keep(self, question: Question, utterance: Utterance) -> None:
        if self._stopped or not question.awaited:
            return
        self._count += 1
        audio = f"{self._count:05}.flac"
        scene = {"id": str(self._count), "audio": audio, "expect": question.expect, "text": utterance.text}
        try:
            write_audio(self._listing.with_name(audio), np.concatenate([_MARGIN, utterance.samples, _MARGIN]))
            with self._listing.open("a", encoding="utf-8") as listing:
                listing.write(json.dumps(scene | _context(question)) + "\n")
        except (OSError, RuntimeError):
            self._stopped = True
            self._notices.append("I have stopped recording: the folder is full or gone. The game goes on.")


def _context(question: Question) -> dict[str, Any]:
    expectation = question.expectation
    if question.expect == "recall":
        return {"words": expectation.words}
    if question.expect == "ask":
        return {"cards": expectation.items} if expectation.items else {"players": list(expectation.names)}
    return {}
