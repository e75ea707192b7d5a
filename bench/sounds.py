"""Shows what the host's own sounds cost its hearing, through the real Room and a simulated echo.

python -m bench.sounds BENCHMARK [--only alone recall commands] [--seed N] [--sounds NAME ...]
"""

import argparse
import contextlib
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from bench.flite import speech
from bench.hearing import Row, read_rows, render
from bench.speakers import write_held_apart
from host.conversation.question import Interrupted
from host.display.outputs import Output
from host.games.memory.decoys import Decoys
from host.games.memory.reading import distract
from host.phrases import common_commands, load_classifier
from host.phrases.expectations import for_bid, for_recall
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.audio import Samples, duration, read_audio, silence
from voice.devices.simulated import Echo, SimulatedDevice
from voice.expectation import Expectation
from voice.heard import Heard, Utterance
from voice.hearing.utterances import Hearing
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import fetch_models, load_recognizer
from voice.room import Room
from voice.synthesis import chimes
from voice.synthesis.speaker import Speaker

_CHIMES = ("GOT", "WARNING", "COUNTDOWN", "STING", "MATCH", "THIRD_STRIKE", "WIN", "FANFARE")
SOUNDS = {name: getattr(chimes, name) for name in _CHIMES} | {"bed": chimes.bed(30)}
_CONDITIONS = ("near", "room", "party")
_VOLUMES = (0.5, 1.0, 2.0)
_ECHOES = {
    "faint": Echo(gain=0.3, delay=0.05),
    "plain": Echo(),
    "strong": Echo(gain=2.0, delay=0.05),
    "far": Echo(delay=0.4, reverberation=0.6),
    "distorted": Echo(delay=0.2, distortion=0.7),
}
_BEFORE_SECONDS = 0.4  # in which the room hears its own background. A scene's first word comes later
_AFTER_SECONDS = 2.5
_LEAST_APART_SECONDS = 1.0  # no chime comes oftener than the words do
_CALL_SECONDS = 1.2
_DISTRACTION_SECONDS = 12.0
_COMMAND_BEGINS_SECONDS = 1.0, 8.5
_PLAYER_GAINS = (0.3, 0.6, 1.0)  # of the host's own level
_CONTROL = "no sound, 10 ms later"  # a word on the edge is lost or gained at any change
_NUDGE = silence(0.01)
_OTHERS_GAIN = 0.35  # of the player's peak


def _play(room: Room, name: str) -> None:
    (room.start_bed if name == "bed" else room.chime)(SOUNDS[name])


def _sound_until(room: Room, seconds: float) -> Iterator[Samples]:
    while room.now < seconds:
        yield room.read()


def _heard(recognizer: Recognizer, sound: Samples, expectation: Expectation) -> tuple[Hearing, list[Utterance]]:
    hearing = Hearing(recognizer)
    hearing.expect(replace(expectation, commands=common_commands(), classifier=load_classifier()))
    return hearing, hearing.feed(sound) + hearing.flush()


def alone(recognizer: Recognizer, names: Sequence[str]) -> None:
    """Each sound in a quiet room, at a bid and in a recall, where any clear sound is listened to."""
    for name in names:
        heard, trials = [], list(product(_ECHOES, _VOLUMES))
        for echo, volume in trials:
            room = Room(SimulatedDevice(echo=_ECHOES[echo]))
            room.volume, before = volume, list(_sound_until(room, 1))
            _play(room, name)
            sound = np.concatenate([*before, *_sound_until(room, 1 + duration(SOUNDS[name]) + _AFTER_SECONDS)])
            for expectation in (for_bid(), for_recall(["bell", "ring", "music"])):
                heard += [(echo, volume, each.text) for each in _heard(recognizer, sound, expectation)[1]]
        print(f"{name} alone: {len(heard)} utterances in {2 * len(trials)} trials", *heard[:8], flush=True)


def _credited(recognizer: Recognizer, scene: Samples, words: Sequence[str], name: str | None) -> set[str]:
    """With the sound played over the scene again and again."""
    device = SimulatedDevice(echo=Echo())
    room, ends = Room(device), device.add(scene)
    blocks = list(_sound_until(room, _BEFORE_SECONDS))
    while name and room.now < ends:
        _play(room, name)
        blocks += _sound_until(room, min(room.now + max(duration(SOUNDS[name]), _LEAST_APART_SECONDS), ends))
    hearing, utterances = _heard(recognizer, np.concatenate([*blocks, *_sound_until(room, ends)]), for_recall(words))
    return {str(one.slots["word"]) for one in hearing.review(utterances) if one.sure}


def recall(recognizer: Recognizer, folder: Path, scenes: Sequence[Row], names: Sequence[str]) -> None:
    tallies: dict[str | None, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for scene in scenes:
        samples, said = read_audio(folder / scene["audio"]), set(scene["truth"])
        credited = {name: _credited(recognizer, samples, scene["words"], name) for name in (None, *names)}
        credited[_CONTROL] = _credited(recognizer, np.concatenate([_NUDGE, samples]), scene["words"], None)
        for name, got in credited.items():
            tallies[name][scene["condition"]].update(
                said=len(said),
                unsaid=len(scene["words"]) - len(said),
                credited=len(got & said),
                lost=len(credited[None] & said - got),
                gained=len(got & said - credited[None]),
                unsaid_credited=len(got - said),
            )
    print(f"{len(scenes)} recall scenes, {' / '.join(_CONDITIONS)}")
    for name, tally in tallies.items():
        keys = (
            ("credited", "lost", "gained", "unsaid_credited")
            if name
            else ("said", "unsaid", "credited", "unsaid_credited")
        )
        cells = (f"{key} {' / '.join(str(tally[condition][key]) for condition in _CONDITIONS)}" for key in keys)
        print(f"{name or 'no sound'}: {', '.join(cells)}", flush=True)


def _obeyed(simulation: Simulation, decoys: Sequence[str], sounds: Sequence[tuple[Samples, float]]) -> str | None:
    """The first command that a distraction acts on. `sounds` are timed from its start."""
    context, obeyed = simulation.context, []

    def obey(intent: str, heard: Heard) -> None:
        obeyed.append(intent)
        raise Interrupted

    context.command_stack.available = {intent: partial(obey, intent) for intent in ("pause", "foul")}
    seat_from_flag(context.roster, "Ann,Bob")
    # As in a game, the echo has been met before. The call is the short one, so that all hosts keep the same time.
    context.announcer.tell("Five words, for twenty-five points. Listen closely, Ann, for here they come.").wait()
    for first_time in ("memory.distract_first", "heckling.joining"):
        context.lines.once(first_time, player="Ann")
    call = simulation.channel.now + _CALL_SECONDS
    for sound, at in sounds:
        simulation.device.add(sound, call + at)
    with contextlib.suppress(Interrupted):
        distract(context, "Ann", _DISTRACTION_SECONDS, decoys=decoys)
    return obeyed[0] if obeyed else None


def commands(recognizer: Recognizer, folder: Path, scenes: Sequence[Row], seed: int, count: int) -> None:
    """A command at a random moment of a real distraction. In every other trial, a recall scene is the others' noise."""
    chance, flags = random.Random(seed), parse(["memory"])
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with contextlib.closing(Speaker(patience=60)) as speaker:
        for trial in range(count):
            intent, echo = chance.choice(("pause", "foul")), _ECHOES[("plain", "strong", "distorted")[trial % 3]]
            said = speech(f"Game master, {intent}.", chance.randrange(3)) * np.float32(chance.choice(_PLAYER_GAINS))
            sounds = [(said, chance.uniform(*_COMMAND_BEGINS_SECONDS))]
            if trial % 2:
                others = read_audio(folder / chance.choice(scenes)["audio"])
                sounds.append((others * np.float32(_OTHERS_GAIN * np.abs(said).max() / np.abs(others).max()), 0.0))
            decoys = Decoys(trial).pick((), _DISTRACTION_SECONDS)
            for host in ("quiet host", "bed", "bed and decoys"):
                with tempfile.TemporaryDirectory() as home:
                    device = SimulatedDevice(echo=echo, seed=trial)
                    simulation = Simulation(device, speaker, recognizer, Output(), Path(home), flags)
                    simulation.context.settings.quiet_host = host == "quiet host"
                    obeyed = _obeyed(simulation, decoys if "decoys" in host else (), sounds)
                outcome = "right" if obeyed == intent else "wrong" if obeyed else "missed"
                tallies[f"{host}, {'among other words' if trial % 2 else 'in quiet'}"][outcome] += 1
    for name, tally in sorted(tallies.items()):
        print(
            f"commands, {name}: {tally['right']} obeyed, {tally['missed']} missed, {tally['wrong']} wrong", flush=True
        )


def _recall_scenes(benchmark: Path, folder: Path, seed: int, count: int, most_words: int) -> list[Row]:
    """`count` in each condition, by speakers that the odds were not fitted to."""
    if not (folder / "truth.jsonl").exists():
        render(benchmark, folder, [seed], "--clips", write_held_apart(benchmark, folder / "clips"), "--scale", 0.6)
    scenes, truths = (read_rows((folder / f"{name}.jsonl").read_text(encoding="utf-8")) for name in ("scenes", "truth"))
    rows = [scene | truth for scene, truth in zip(scenes, truths, strict=True)]
    recalls = [row for row in rows if row["expect"] == "recall" and len(row["words"]) <= most_words]
    return [row for each in _CONDITIONS for row in [row for row in recalls if row["condition"] == each][:count]]


def main() -> None:
    parts = ("alone", "recall", "commands")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", type=Path, help="the folder that holds scenes.py")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--sounds", nargs="+", choices=SOUNDS, default=list(SOUNDS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=3, help="recall scenes in each condition, up to 12")
    parser.add_argument("--most-words", type=int, default=10, help="longer lists are left out, to save time")
    parser.add_argument("--commands", type=int, default=36, help="how many to try with each kind of host")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep this seed's scenes for the next run")
    options = parser.parse_args()
    fetch_models("whisper")
    recognizer = load_recognizer("whisper")
    if "alone" in options.only:
        alone(recognizer, options.sounds)
    if set(options.only) == {"alone"}:
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        scenes = _recall_scenes(options.benchmark, folder, options.seed, options.scenes, options.most_words)
        if "recall" in options.only:
            recall(recognizer, folder, scenes, options.sounds)
        if "commands" in options.only:
            commands(recognizer, folder, scenes, options.seed, options.commands)


if __name__ == "__main__":
    main()
