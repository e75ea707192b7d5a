"""`unplug hear`: judges a listing of recordings with the hearing of a live game, and prints a JSON line for each."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import soundfile

from engine.memory import HIGHEST_BID
from host.decoding import UNICODE, decoded
from host.errors import BadInput
from host.games.memory.slips import Slips, by_name
from host.games.memory.study import Study
from host.phrases import common_commands, load_classifier, load_grammar
from host.phrases.expectations import for_ask, for_bid, for_recall, for_slips, for_yes_no
from host.players.expectations import for_names
from host.players.names import split_names
from voice.audio import Samples, read_audio
from voice.expectation import Expectation
from voice.heard import WORD, Heard, Utterance
from voice.hearing.utterances import Hearing
from voice.recognizers.protocol import Recognizer

_AWAITED = {"recall": (WORD,), "ask": ("ask",), "bid": ("bid",), "yesno": ("yes", "no"), "names": ("names",)}
_LONGEST_RECORDING = 3600
"""Seconds."""


@dataclass(frozen=True)
class _Scene:
    id: object
    audio: Path
    expect: str
    expectation: Expectation
    where: str
    reading: Path | None = None
    count: int = 0
    """For a real hat: the reader's recording, and how many slips it holds."""


def hear(listing: Path, recognizer: Recognizer) -> None:
    """Raises BadInput. The whole listing is checked before the first recording is judged."""
    for scene in _scenes(listing):
        print(json.dumps((_judge_hat if scene.expect == "hat" else _judge)(scene, recognizer)), flush=True)


def _judge_hat(scene: _Scene, recognizer: Recognizer) -> dict[str, object]:
    """Every slip that is not credited is unsure, since a game would put it to the reader."""
    assert scene.reading
    samples, hearing = _sound(replace(scene, audio=scene.reading)), Hearing(recognizer)
    slips = Slips(hearing)
    hearing.expect(replace(scene.expectation, commands=common_commands()))
    began = time.perf_counter()
    for utterance in hearing.feed(samples) + hearing.flush():
        slips.take(utterance.text, utterance.heard, utterance.start, spoken=True)
    named = by_name(Study(hearing, slips.settled(scene.count)).finish())
    learning = time.perf_counter() - began
    recall = for_recall(named, guesses=(slip.guesses for slip in named.values()))
    result: dict[str, Any] = _judge(replace(scene, expect="recall", expectation=recall), recognizer)
    sure = {answer["value"]: answer["sure"] for answer in result["heard"]}
    return result | {
        "heard": [{"value": at, "sure": sure.get(name, False), "trace": name in sure} for at, name in enumerate(named)],
        "slips": [slip.text for slip in named.values()],
        "counted": len(slips.counted),
        "seconds": round(result["seconds"] + learning, 3),
    }


def _judge(scene: _Scene, recognizer: Recognizer) -> dict[str, object]:
    samples = _sound(scene)
    hearing = Hearing(recognizer)
    hearing.expect(replace(scene.expectation, commands=common_commands(), classifier=load_classifier()))
    began = time.perf_counter()
    utterances = hearing.feed(samples) + hearing.flush()
    listened = time.perf_counter() - began
    said = [one for utterance in utterances for one in utterance.heard]
    heard = hearing.review(utterances) if scene.expect == "recall" else said
    seconds = round(time.perf_counter() - began, 3)
    awaited = _AWAITED.get(scene.expect, ())
    answers = [{"value": _value(one), "sure": one.sure} for one in heard if one.intent in awaited]
    return {
        "id": scene.id,
        "heard": _names(utterances) if scene.expect == "names" else answers,
        "other": [{"intent": one.intent, "sure": one.sure} for one in said if one.intent not in awaited],
        "text": " ".join(utterance.text for utterance in utterances if utterance.text),
        "seconds": seconds,
        "review_seconds": round(seconds - listened, 3),
    }


def _names(utterances: Sequence[Utterance]) -> list[dict[str, object]]:
    """The lobby reads the whole text, whatever meaning was found in it: "Ann and Bob, that's everyone"."""
    return [
        {"value": name, "sure": all(one.sure for one in utterance.heard)}
        for utterance in utterances
        if utterance.heard
        for name in split_names(utterance.text, spoken=True)
    ]


def _value(heard: Heard) -> object:
    slots = heard.slots
    if heard.intent == "ask":
        named = {"card": slots["card"]} if "card" in slots else {"item": slots.get("item")}
        return {"author": slots.get("player"), **named}
    if heard.intent in (WORD, "bid"):
        return slots["word" if heard.intent == WORD else "number"]
    return heard.intent


def _scenes(listing: Path) -> list[_Scene]:
    try:
        text = decoded(listing.read_bytes(), UNICODE)
    except OSError as error:
        raise BadInput(f"Cannot read {listing} ({error.strerror}). Give the path of a listing of recordings.") from None
    if text is None:
        raise BadInput(f"{listing} is not text. Give a listing in UTF-8, with a JSON object on each line.")
    return [_scene(line, listing, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _scene(line: str, listing: Path, number: int) -> _Scene:
    where = f"{listing}, line {number}"
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict) or "id" not in row or not _texts([row.get("audio"), row.get("expect")]):
        raise BadInput(f'{where}: write a JSON object such as {{"id":"1","audio":"a.flac","expect":"bid"}}.')
    scene = _Scene(row["id"], listing.parent / row["audio"], row["expect"], _expectation(row, where), where)
    if scene.expect == "hat":
        reading, count = row.get("reading"), row.get("count")
        if not _texts([reading]) or type(count) is not int or not 1 <= count <= HIGHEST_BID:
            raise BadInput(f'{where}: a hat needs "reading":"b.flac" and a "count" of slips from 1 to {HIGHEST_BID}.')
        scene = replace(scene, reading=listing.parent / str(reading), count=count)
        _check_sound(replace(scene, audio=listing.parent / str(reading)))
    _check_sound(scene)
    return scene


def _check_sound(scene: _Scene) -> None:
    try:
        seconds = soundfile.info(scene.audio).duration
    except (OSError, RuntimeError, ValueError, TypeError):
        raise _unreadable(scene) from None
    if seconds > _LONGEST_RECORDING:
        raise BadInput(f"{scene.where}: {scene.audio} is over an hour long. Cut it into shorter recordings.")


def _expectation(row: dict[str, Any], where: str) -> Expectation:
    match row["expect"]:
        case "bid":
            return for_bid()
        case "yesno":
            return for_yes_no()
        case "names":
            return for_names()
        case "hat":
            return for_slips("the reader")
        case "recall":
            if not _texts(row.get("words")):
                raise BadInput(f'{where}: a recall needs its list, as in "words":["anchor","pear"].')
            return for_recall(row["words"])
        case "ask":
            cards = row.get("cards")
            if isinstance(cards, dict) and cards and all(held == [] or _texts(held) for held in cards.values()):
                return for_ask({name: name for name in cards}, cards)
            if cards is None and _texts(row.get("players")):
                return for_ask({name: name for name in row["players"]})
            raise BadInput(f'{where}: an ask needs "cards":{{"Ann":["bat","ball"]}} or "players":["Ann","Bob"].')
    return Expectation(load_grammar())


def _texts(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(text, str) and text.strip() for text in value)


def _sound(scene: _Scene) -> Samples:
    try:
        return read_audio(scene.audio)
    except (OSError, RuntimeError, ValueError):
        raise _unreadable(scene) from None


def _unreadable(scene: _Scene) -> BadInput:
    if not scene.audio.is_file():
        return BadInput(f"{scene.where}: there is no file {scene.audio}. Give its path relative to the listing.")
    return BadInput(f"{scene.where}: {scene.audio} is damaged or is not sound. Save it as WAV, FLAC, Ogg or MP3.")
