"""`unplug doctor`: tries everything that a spoken game needs, and says what to change."""

import contextlib
import math
import sys
import time
from collections.abc import Callable, Iterator

import numpy as np

from host.phrases.expectations import for_bid
from host.players.clean_text import plain
from models import ModelError
from voice.audio import BLOCK, RATE, Samples, duration, loudness, silence
from voice.devices import advice, portaudio
from voice.devices.sound_card import Device, DeviceFault, SoundCard, UnknownDevice
from voice.echo.guard import LONGEST_DELAY, EchoGuard
from voice.heard import Utterance
from voice.hearing.utterances import Hearing
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import fetch_models, load_recognizer
from voice.synthesis.speaker import Speaker, UnknownVoice, VoiceFault

INTRODUCTION = "This is a sound check. I am listening to my own voice, to learn how it sounds in this room."
PHRASE, BID = "Let's try three.", 3

NOISY_DB = -35
FAINT_DB = -45
SLOW_REPLY = 1.5
WAIT_FOR_PLAYER = 8.0


def doctor(
    input_device: str | None, output_device: str | None, voice: str | None, recognizer_kind: str, model: str | None
) -> int:
    """Returns the exit status: 0 if a spoken game can be played, 2 for a bad flag, and otherwise 1."""
    check = Checkup()
    check.list_devices()
    check.load_models(recognizer_kind, model)
    check.try_voice(voice)
    check.time_reply()
    with check.watching_devices(), contextlib.closing(SoundCard(input_device, output_device)) as card:
        check.good(f"Using microphone {card.input_name!r} and speaker {card.output_name!r}.")
        check.try_room(card)
    return check.conclude()


class Checkup:
    """Each step does what it can with whatever the earlier ones found."""

    def __init__(self) -> None:
        self._recognizer: Recognizer | None = None
        self._introduction = self._phrase = silence(0)
        self._advice: list[str] = []
        self._status = 0

    def good(self, finding: str) -> None:
        print(f"  ok    {plain(finding)}", flush=True)

    def note(self, finding: str, cure: str) -> None:
        print(f"  note  {plain(finding)}", flush=True)
        self._advice.append(cure)

    def bad(self, finding: str, cure: object, status: int = 1) -> None:
        print(f"  FAIL  {plain(finding)}", flush=True)
        self._advice.append(str(cure))
        self._status = max(self._status, status)

    def list_devices(self) -> None:
        # Opening the sound card meets the same fault, and reports it.
        with contextlib.suppress(DeviceFault):
            for way, title in zip(portaudio.WAYS, ("Microphones", "Speakers"), strict=True):
                rows = [
                    f"  {'*' if port.default else ' '} {port.number:2}  {plain(port.name)} ({port.rate} Hz)"
                    for port in portaudio.ports(way)
                ]
                print(f"{title}, for --{way}-device (* is the default)", *rows or ["  None."], sep="\n")
        print("\nChecks", flush=True)

    def load_models(self, kind: str, model: str | None) -> None:
        try:
            folders = fetch_models(kind, model, thorough=True)
            self._recognizer = load_recognizer(kind, model)
        except ModelError as error:
            self.bad("The speech model cannot be used.", error)
        else:
            self.good(f"Speech models: {', '.join(folder.name for folder in folders)}.")

    def try_voice(self, voice: str | None) -> None:
        try:
            with contextlib.closing(Speaker(voice, patience=30)) as speaker:
                self._introduction = speaker.render(INTRODUCTION)
                began = time.perf_counter()
                self._phrase = speaker.render(PHRASE)
                self.good(f"The voice renders a short line in {time.perf_counter() - began:.2f} s.")
        except UnknownVoice as error:
            self.bad("That voice is not here.", error, status=2)
        except (VoiceFault, ModelError) as error:
            self.bad("The voice does not work, so a game would have only captions.", error)

    def time_reply(self) -> None:
        """With the voice fed straight to the recogniser, so it needs no sound card."""
        if not (self._recognizer and len(self._phrase)):
            return
        self._judge(self._phrase)  # the first time is slower
        utterances, reply = self._judge(self._phrase)
        finding = f"Reply time: about {reply:.1f} s from the end of an answer."
        if not utterances:
            self.note("The recogniser found no speech in the host's voice.", "Try another --voice or --model.")
        elif reply > SLOW_REPLY:
            self.note(finding, "For quicker replies, plug the laptop in, close other programs, or try --model tiny.")
        else:
            self.good(finding)

    @contextlib.contextmanager
    def watching_devices(self) -> Iterator[None]:
        try:
            yield
        except UnknownDevice as fault:
            self.bad("That device is not here.", fault, status=2)
        except DeviceFault as fault:
            cure = f"{fault} Meanwhile `unplug demo` needs no sound card, and --typed plays by keyboard."
            self.bad("The sound card cannot be used.", cure)

    def try_room(self, device: Device) -> None:
        print("        Please stay quiet for a moment.", flush=True)
        quiet = _record(device, 2.0)
        noise = _decibels(float(np.median(_levels(quiet))))
        if noise > NOISY_DB:
            cure = "Turn down any music or television, or bring the laptop nearer the players."
            self.note(f"The room is noisy: {noise:.0f} dB of full scale.", cure)
        elif quiet.any():
            self.good(f"Noise: {noise:.0f} dB of full scale.")
        echo, came_back = self._hear_ourselves(device)
        answer, understood = self._hear_player(device)
        if not (quiet.any() or echo.any() or answer.any()):
            self.bad("The microphone gives only zeros.", advice.silent_microphone(device.input_name))
        elif self._recognizer and not (came_back or understood):
            cure = f"Choose another microphone with --input-device, or raise its level. {advice.raise_the_input()}"
            self.bad("The microphone heard neither the host nor you.", cure)

    def conclude(self) -> int:
        if self._advice:
            print("\nWhat to change", *(f"  - {plain(cure)}" for cure in dict.fromkeys(self._advice)), sep="\n")
        print("\nNot ready for a spoken game." if self._status else "\nReady to play.")
        return self._status

    def _hear_ourselves(self, device: Device) -> tuple[Samples, bool]:
        if not device.audible:
            cure = "Plug in a speaker, or choose one with --output-device."
            self.note("No speaker opens, so a game would have only captions.", cure)
        if not (device.audible and len(self._phrase)):
            return silence(0), False
        guard = EchoGuard(device.latency)
        _catch_up(device)
        device.mixer.say(np.concatenate([self._introduction, silence(1.0)]))
        _record(device, duration(self._introduction) + 1.0, guard=guard)
        device.mixer.say(self._phrase)
        echo = _record(device, duration(self._phrase) + LONGEST_DELAY, guard=guard)
        if guard.late_delay:
            self.note(f"The speaker is {guard.late_delay:.1f} s late, too late to cancel.", advice.use_own_speaker())
            return echo, True
        if not guard.delay:
            cure = "If you did not hear the host, turn up the volume or choose a speaker with --output-device."
            self.note("The microphone does not hear the speaker. That is right for headphones.", cure)
            return echo, False

        self.good(f"The speaker reaches the microphone after {guard.delay * 1000:.0f} ms.")
        if guard.full_duplex:
            self.good("Its echo is cancelled: players can talk over the host.")
        else:
            cure = "To be heard over the host, turn the speaker down a little, or use the laptop's own."
            self.note("Its echo is not cancelled: players must wait for the host to finish.", cure)
        utterances = self._judge(echo)[0] if self._recognizer else []
        if _is_the_phrase(utterances):
            self.good(f'Said "{PHRASE}" and heard it back.')
        elif self._recognizer:
            cure = "If the host sounds harsh or faint, change the speaker's volume."
            self.note(f'Said "{PHRASE}" and heard {_quoted(utterances)}.', cure)
        return echo, True

    def _hear_player(self, device: Device) -> tuple[Samples, bool]:
        if self._recognizer is None:
            return silence(0), False
        hearing = _listening(self._recognizer)
        utterances: list[Utterance] = []

        def heard_enough(block: Samples) -> bool:
            utterances.extend(hearing.feed(block))
            return _is_the_phrase(utterances)

        _catch_up(device)
        print(f'        From where you will sit, say "{PHRASE}"', flush=True)
        sound = _record(device, WAIT_FOR_PLAYER, until=heard_enough)
        utterances += hearing.flush()
        level = _decibels(float(_levels(sound).max()))
        if understood := _is_the_phrase(utterances):
            self.good(f"Heard you, at {level:.0f} dB of full scale.")
        else:
            self.note(f"Heard {_quoted(utterances)}.", "If you did speak, sit nearer the microphone and try again.")
        if utterances and level < FAINT_DB:
            self.note("You are faint.", advice.raise_the_input())
        if np.count_nonzero(np.abs(sound) > 0.99) > BLOCK // 10:
            self.note("The microphone is overloaded.", advice.lower_the_input())
        return sound, understood

    def _judge(self, sound: Samples) -> tuple[list[Utterance], float]:
        """What was heard, and how long after its end the answer would have come had the sound been live."""
        assert self._recognizer
        hearing = _listening(self._recognizer)
        sound = np.concatenate([silence(0.5), sound, silence(2.0)])
        utterances: list[Utterance] = []
        clock = reply = 0.0
        for start in range(0, len(sound), BLOCK):
            began = time.perf_counter()
            ended = hearing.feed(sound[start : start + BLOCK])
            clock = max(clock, hearing.now) + time.perf_counter() - began
            if ended:
                utterances += ended
                reply = clock - ended[-1].end
        return utterances, reply


def _listening(recognizer: Recognizer) -> Hearing:
    hearing = Hearing(recognizer)
    hearing.expect(for_bid())
    return hearing


def _catch_up(device: Device) -> None:
    for _ in range(int(device.backlog * RATE / BLOCK)):
        device.read()


def _record(
    device: Device, seconds: float, *, guard: EchoGuard | None = None, until: Callable[[Samples], bool] | None = None
) -> Samples:
    """The microphone as it is, echo and all, with a level meter where there is a terminal to show it."""
    blocks: list[Samples] = []
    meter = sys.stdout.isatty()
    try:
        while len(blocks) * BLOCK < seconds * RATE and not (until and blocks and until(blocks[-1])):
            capture = device.read()
            blocks.append(capture.heard)
            if guard:
                guard.clean(capture)
            if meter and len(blocks) % 4 == 0:
                level = _decibels(max(map(loudness, blocks[-4:])))
                print(f"\r        [{'#' * round((level + 70) / 2):35}] {level:4.0f} dB", end="", flush=True)
    finally:
        if meter:
            print("\r" + " " * 54 + "\r", end="", flush=True)
    return np.concatenate(blocks)


def _levels(sound: Samples) -> Samples:
    return np.asarray(sound.reshape(-1, BLOCK).std(axis=1), dtype=np.float32)


def _decibels(level: float) -> float:
    return 20 * math.log10(max(level, 1e-5))


def _is_the_phrase(utterances: list[Utterance]) -> bool:
    return any(BID in heard.slots.values() for utterance in utterances for heard in utterance.heard)


def _quoted(utterances: list[Utterance]) -> str:
    text = " ".join(utterance.text for utterance in utterances).strip()
    return f'"{text}"' if text else "nothing"
