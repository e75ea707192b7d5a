"""The channel with sound. Time is the audio clock, so a recording plays faster than life with the same result.

The sound card's thread only queues samples. All thinking happens here, as they are read, so a slow laptop is late but
drops nothing.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from host.channels.first_run import FirstRun
from host.channels.inbox import Inbox, Message
from host.channels.microphone import Microphone
from host.channels.own_words import OwnWords
from host.channels.piped import EndOfInput, PipedLines
from host.channels.protocol import Arrival, Channel, Chime, MicrophoneLost, Slept
from host.channels.sound_advice import advice_on
from host.channels.stock import SENTENCE_END
from host.lines import Lines
from voice.audio import Samples, duration, loudness, silence
from voice.expectation import Expectation
from voice.heard import Heard, Utterance
from voice.hearing.sound_check import PROMPT_SECONDS, SoundCheck
from voice.hearing.utterances import Hearing
from voice.phonetics import entry_aloud, line_aloud
from voice.recognizers.protocol import Recognizer
from voice.recognizers.supply import Supply
from voice.room import Room
from voice.synthesis import chimes
from voice.synthesis.speaker import Speaker, VoiceFault
from voice.synthesis.voices import Voices

_BREATH = silence(0.25)
_LEAST_GAP_BETWEEN_WORDS = 0.6
_PLAYBACK_LOUDNESS = 0.1
_BLOCK_SECONDS = 0.02
_DOZE_SECONDS = 0.16


class SpokenChannel(Channel):
    def __init__(
        self,
        room: Room,
        speaker: Speaker | Voices,
        recognizer: Callable[[], Recognizer],
        inbox: Inbox,
        piped: PipedLines | None = None,
        supply: Supply | None = None,
    ) -> None:
        """`recognizer` is first called after the greeting has begun, and may wait for a model to load.

        A `supply` brings others to take its place.
        """
        super().__init__(inbox)
        self._piped = piped
        self._room = room
        self._speaker = speaker
        self.voices = speaker if isinstance(speaker, Voices) else None
        self._load_recognizer = recognizer
        self._own_words = OwnWords()
        self._begun: tuple[str, float] | None = None
        """The sentence that was said ahead of the next line, and when it ends."""
        self._names: tuple[str, ...] = ()
        self._voiceless = False
        self._microphone = Microphone(room)
        self._sound_check = SoundCheck(room)
        self._first_run = FirstRun(supply, self.remarks) if supply else None

    @property
    def _unplugged(self) -> bool:
        return self._microphone.is_unplugged

    @property
    def _is_deaf(self) -> bool:
        return self._first_run is not None and not self._first_run.supply.hears

    @cached_property
    def _recognizer(self) -> Recognizer:
        return self._load_recognizer()

    @cached_property
    def _hearing(self) -> Hearing:
        return Hearing(self._recognizer)

    @property
    def now(self) -> float:
        return self._room.now + self._microphone.outage

    @property
    def audible(self) -> bool:
        return self._room.audible and not self._voiceless and not self._unplugged

    @property
    def speaks_clearly(self) -> bool:
        return self.audible and self._speaker.speaks_clearly

    @property
    def listens(self) -> bool:
        return not (self._unplugged or self._is_deaf)

    @property
    def will_listen_soon(self) -> bool:
        return self._first_run is not None and self._first_run.is_worth_waiting and self.inbox.is_empty

    @property
    def footnote(self) -> str:
        if self._sound_check.may_be_muted:
            return Lines()("sound.maybe_muted")
        return self._first_run.footnote if self._first_run else ""

    @property
    def level(self) -> float:
        return 0.0 if self._unplugged else self._room.level

    @property
    def speech_began(self) -> float | None:
        return None if self._is_deaf else self._hearing.speech_began

    def poll(self, expectation: Expectation, *, awaited: bool) -> list[Arrival]:
        self._names = tuple(expectation.names.values()) or self._names
        self._hearing.expect(expectation)
        arrivals: list[Arrival] = [*self._hear(expectation, awaited=awaited)]
        self._speaker.give_way(self._hearing.in_speech)
        between_turns = awaited and not arrivals and not expectation.is_of_a_list
        self._follow_voices(may_tell=between_turns)
        self._follow_models(between_turns=between_turns)
        if self._begun and self._hearing.went_on:
            self._room.hush()
            self._begun = None
        if not arrivals and (message := self.inbox.take(self._time_to_doze()) or self._piped_line(awaited)):
            self._sound_check.note_typing()
            arrivals.append(message)
        return arrivals

    def foreseen(self) -> Utterance | None:
        # Unless the host can hear over its own voice, it would drown a "no, wait".
        free = self.audible and self._room.full_duplex and not self._room.playing
        utterance = self._hearing.foreseen() if free else None
        return None if utterance is None or self._own_words.is_echo(utterance) else utterance

    def begin_reply(self, answer: Utterance, sentence: str) -> None:
        aloud = line_aloud(sentence, self._names)
        if self._begun and self._begun[0] == aloud.casefold():
            return
        self._note_pause()
        ends = None
        for samples in self._rendered(self._speaker.stream, aloud):
            ends = self._room.play(samples) + self._microphone.outage
        if ends is not None:
            self._begun = aloud.casefold(), ends
            self._hearing.hold(answer, ends)

    def idle(self) -> None:
        try:
            block = self._read()
        except MicrophoneLost:
            return
        self._hearing.discard()
        self._hearing.feed(block)
        self._speaker.give_way(False)
        self._follow_models(between_turns=self._is_deaf)

    def flush(self) -> list[Utterance]:
        with self._hearing_first():
            return self._not_our_own(self._hearing.flush())

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        self._hearing.expect(expectation)
        with self._hearing_first():
            return self._hearing.review(utterances) if utterances else []

    def study(self, expectation: Expectation, entries: Sequence[Heard]) -> Sequence[Heard]:
        with self._hearing_first():
            return self._hearing.study(expectation, entries)

    def can_hear(self, text: str) -> bool:
        return self._recognizer.can_hear(text)

    def speak(self, text: str) -> None:
        began, sentences = max(self.now, self.quiet_at), self._sentences(text)
        self._note_pause()
        if self._begun and self._begun[0] == sentences[0].casefold():
            del sentences[0]
        self._begun = None
        # A sentence at a time, so that the first is sounding while the rest are rendered.
        for sentence in sentences:
            for number, samples in enumerate(self._rendered(self._speaker.stream, sentence)):
                if number == 0 and self.quiet_at > self.now:
                    self._play(_BREATH)
                self._play(samples)
        # A recogniser may write an entry as it is spelt, or as it was said.
        for each in {text, line_aloud(text, self._names)}:
            self._own_words.note(began, self.quiet_at, each)

    def speak_word(self, word: str, seconds: float) -> None:
        for samples in self._rendered(lambda text: [self._speaker.render_word(text)], entry_aloud(word)):
            self._play(samples)
            self._play(silence(max(_LEAST_GAP_BETWEEN_WORDS, seconds - duration(samples))))

    def prepare(self, lines: Sequence[str] = (), words: Sequence[str] = ()) -> None:
        if words:
            self._speaker.prepare_words(map(entry_aloud, words))
        if lines:
            self._speaker.prepare(sentence for line in lines for sentence in self._sentences(line))

    def play_back(self, sound: Heard | Utterance) -> None:
        samples = sound.clip if isinstance(sound, Heard) else sound.samples
        if samples is not None and len(samples):
            self._play(_BREATH)
            self._play(samples * (_PLAYBACK_LOUDNESS / max(loudness(samples), 1e-3)))

    def chime(self, chime: Chime) -> None:
        if not self._unplugged:
            self._room.chime(getattr(chimes, chime))

    def rest(self, seconds: float) -> None:
        if self.audible:
            self._play(silence(seconds - duration(_BREATH)))  # the next line brings its own breath

    def start_bed(self, seconds: float) -> None:
        if not self._unplugged:
            self._room.start_bed(chimes.bed(seconds))

    def stop_bed(self) -> None:
        self._room.stop_bed()

    def hush(self) -> None:
        self._room.hush()
        super().hush()
        self._own_words.cut(self.now)
        if self._begun and self.now < self._begun[1]:
            self._begun = None

    def tune(self, pace: float, volume: float) -> None:
        self._speaker.pace, self._room.volume = pace, volume

    def _time_to_doze(self) -> float:
        """Waking for every block costs more than hearing it. A message still ends the wait at once."""
        room = self._room
        busy = self._unplugged or self._hearing.in_speech or room.playing or room.backlog >= _BLOCK_SECONDS
        return _DOZE_SECONDS if room.live and not busy else 0.0

    def _sentences(self, line: str) -> list[str]:
        return SENTENCE_END.split(line_aloud(line, self._names))

    def _piped_line(self, awaited: bool) -> Message | None:
        try:
            return self._piped.take() if self._piped and awaited and self.now >= self.quiet_at else None
        except EndOfInput:
            if self._first_run:
                self._first_run.insist_on_hearing()
            return None

    def _play(self, samples: Samples) -> None:
        if not self._unplugged:
            self.quiet_at = self._room.play(samples) + self._microphone.outage

    def _rendered(self, render: Callable[[str], Iterable[Samples]], text: str) -> Iterator[Samples]:
        if self._unplugged or not self._room.audible:
            return
        try:
            yield from filter(len, render(text))
        except VoiceFault as fault:
            if not self._voiceless:
                self.notices.append(f"{fault} Captions will carry the game.")
            self._voiceless = True
        else:
            self._voiceless = False

    @contextlib.contextmanager
    def _hearing_first(self) -> Iterator[None]:
        self._speaker.give_way(True)
        try:
            yield
        finally:
            self._speaker.give_way(False)

    def _note_pause(self) -> None:
        if self.voices and not self._begun and self.now >= self.quiet_at:
            self.voices.at_a_pause()

    def _follow_voices(self, *, may_tell: bool) -> None:
        """A setback can wait for a lull, so it never breaks into a list or a recall."""
        if not self.voices:
            return
        self.voices.keep_up()
        if self.voices.setbacks and may_tell and self.now >= self.quiet_at and not self._hearing.in_speech:
            setback = self.voices.setbacks.pop(0)
            self.notices.append(Lines()(f"voices.{setback.kind}", cause=setback.cause))

    def _read(self) -> Samples:
        was_unplugged = self._unplugged
        try:
            block = self._microphone.read()
        except MicrophoneLost as loss:
            self.hush()
            self._hearing.discard()
            self.notices.append(Lines()("sound.woke" if isinstance(loss, Slept) else "sound.lost", cause=loss))
            raise
        if was_unplugged and not self._unplugged:
            self.notices.append(Lines()("sound.back"))
        return block

    def _hear(self, expectation: Expectation, *, awaited: bool) -> list[Utterance]:
        block = self._read()
        mistaken = 0.0 if self._unplugged else self._room.mistaken_seconds
        cut_short = self._hearing.take_back(mistaken) if mistaken else []
        utterances = self._not_our_own(cut_short + self._hearing.feed(block))
        if awaited and not (expectation.is_of_a_list or self._unplugged):
            waited = 0.0 if self._hearing.in_speech else self.now - self.quiet_at
            if fault := self._sound_check.follow(utterances, self.quiet_at, waited):
                self.remarks.append(advice_on(fault, self._room))
            if self._first_run and utterances and self._is_deaf:
                is_an_answer = 0 <= utterances[0].start - self.quiet_at < PROMPT_SECONDS
                self.notices += [self._first_run.answer_deafly()] if is_an_answer else []
            elif self._first_run and utterances and not expectation.likely_names:  # a list of names is always slow
                self._first_run.note_reply(self._room.backlog)
        return [] if self._is_deaf else utterances

    def _follow_models(self, *, between_turns: bool) -> None:
        if first_run := self._first_run:
            if between_turns and not self._hearing.in_speech and (recognizer := first_run.supply.another()):
                self._recognizer = recognizer
                self._hearing.change_to(recognizer)
            first_run.keep_up()

    def _not_our_own(self, utterances: list[Utterance]) -> list[Utterance]:
        return [utterance for utterance in utterances if not self._own_words.is_echo(utterance)]
