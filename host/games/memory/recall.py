"""The minute of recall: a quick judgement for the chime, a careful one for the verdict, and the table for doubts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from host.context import Context
from host.conversation.question import Cue, Question, Reply
from host.conversation.retries import confirm
from host.conversation.timer import Timer
from host.games.memory import clock_music
from host.games.memory.panel import Lights
from host.phrases.expectations import for_recall
from voice.heard import WORD, Guesses, Heard, Utterance

WARNING_SECONDS = 10

_RUN_OVER_SECONDS = 0.15
_SHORTEST_COUNTED_DOWN_SECONDS = 10
_LONGEST_PLAYBACK_SECONDS = 10.0


@dataclass(frozen=True)
class Progress:
    """All that may be told of a recall before its verdict."""

    words_got: int
    seconds_left: float


class Recall:
    def __init__(
        self,
        context: Context,
        player: str,
        words: Sequence[str],
        rivals: Sequence[str],
        seconds: float,
        guesses: Sequence[Guesses] = (),
    ) -> None:
        """Words that were learned by ear come with `guesses`."""
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._player = player
        self._words = tuple(words)
        self._seconds = seconds
        self._expectation = for_recall(words, rivals, guesses)
        self._got: dict[str, Heard] = {}
        self._typed: set[str] = set()
        self._doubts: dict[str, Heard] = {}
        self._utterances: list[Utterance] = []
        self._shouting: list[Utterance] = []
        self._running = False

    @property
    def progress(self) -> Progress | None:
        """None unless the clock is running."""
        if not self._running:
            return None
        return Progress(len(self._got), min(self._seconds, max(0.0, self._timer.seconds_left(self._context.channel))))

    @property
    def got(self) -> tuple[str, ...]:
        """So far, in the list's order."""
        return tuple(word for word in self._words if word in self._got)

    def is_of(self, words: Sequence[str]) -> bool:
        return set(words) == set(self._words)

    def run(self) -> tuple[str, ...]:
        """The words that the player got."""
        self.listen()
        self._put_doubts_to_the_table()
        return self.got

    def trace_of(self, word: str) -> Heard | None:
        """Where it was said, or may have been."""
        return self._got.get(word) or self._doubts.get(word)

    def listen(self) -> None:
        """The recall and the host's own judgement of it, with no question to the table."""
        noisy = self._context.channel.speech_began is not None
        call = self._announcer.say("memory.silence", player=self._player)
        self._timer = Timer.after(call, self._seconds, "Recall")
        self._began = self._timer.deadline - self._seconds
        self._shouting_until = self._began + (_RUN_OVER_SECONDS if noisy else -_RUN_OVER_SECONDS)
        countdown = clock_music.countdown(self._context.channel, self._timer)
        counts_down = self._seconds >= _SHORTEST_COUNTED_DOWN_SECONDS and not self._context.settings.quiet_host
        question = Question(
            "recall",
            self._expectation,
            self._lines("memory.recall_hint"),
            player=self._player,
            choices=("I'm done",),
            early=True,
            can_wait=False,
            cues=(Cue(self._is_nearly_over, self._warn), *(countdown.cues if counts_down else ())),
        )
        self._running = True
        try:
            for reply in self._conversation.hear(question, self._timer):
                if self._take(reply):
                    break
        finally:
            self._running = False
            countdown.stop()
        self._review()

    def sound_of(self, word: str) -> Heard | Utterance | None:
        """The likeliest moment at which a word was said."""
        if (doubt := self._doubts.get(word)) and doubt.clip is not None:
            return doubt
        short = [each for each in self._utterances if each.end - each.start <= _LONGEST_PLAYBACK_SECONDS]
        unexplained = [each for each in short if not any(heard.sure for heard in each.heard)] or short
        return max(unexplained, key=lambda each: fuzz.partial_ratio(word.lower(), each.text.lower()), default=None)

    def _is_nearly_over(self) -> bool:
        worth_a_warning = self._seconds > 1.5 * WARNING_SECONDS
        return worth_a_warning and self._timer.seconds_left(self._context.channel) <= WARNING_SECONDS

    def _warn(self) -> None:
        """A chime and a caption: speech would cover the player's words."""
        self._context.channel.chime("WARNING")
        self._announcer.tell(self._lines("memory.ten_seconds"), aside=True, aloud=False)

    def _light_up(self) -> None:
        self._context.board.update(panel=Lights(len(self._got), len(self._words)))

    def _take(self, reply: Reply) -> bool:
        """True when the recall is over."""
        if reply.utterance:
            if reply.start < self._shouting_until:
                self._shouting += [reply.utterance] if reply.end > self._began else []
                return False
            self._utterances.append(reply.utterance)
        for heard in reply.sure:
            word = str(heard.slots.get("word"))
            if heard.intent == WORD and word not in self._got and (not reply.utterance or self._in_time(heard)):
                self._got[word] = heard
                self._typed |= set() if reply.utterance else {word}
                self._context.channel.chime("GOT")
                self._light_up()
                self._context.output.emit("word_got", got=len(self._got), of=len(self._words))
        return len(self._got) == len(self._words) or any(heard.intent == "give_up" for heard in reply.sure)

    def _in_time(self, heard: Heard) -> bool:
        """A word can be noticed late, inside an earlier utterance, which may have been the shouting."""
        shouted = any(each.start <= heard.start < each.end for each in self._shouting) or heard.start < self._began - 1
        return heard.start < self._timer.deadline and not shouted

    def _review(self) -> None:
        chimed = {word: heard for word, heard in self._got.items() if word not in self._typed}
        self._got = {word: heard for word, heard in self._got.items() if word in self._typed}
        if len(self._got) == len(self._words):
            return
        for heard in filter(self._in_time, self._context.channel.review(self._expectation, self._utterances)):
            (self._got if heard.sure else self._doubts)[str(heard.slots["word"])] = heard
        # A word that earned its chime is never taken away unasked.
        self._doubts = {**chimed, **self._doubts}
        # Shouting that ran over "Silence!" earns nothing by itself, but the player may have begun under it.
        for utterance in self._shouting:
            for heard in utterance.heard:
                if heard.intent == WORD and heard.start >= self._began:
                    self._doubts.setdefault(str(heard.slots["word"]), replace(heard, clip=utterance.samples))
        self._light_up()

    def _put_doubts_to_the_table(self) -> None:
        missing = [word for word in self._words if word not in self._got]
        if not missing or any(word not in self._doubts for word in missing):
            return
        self._announcer.say("memory.doubt_first")
        for word in missing:
            if sound := self.sound_of(word):
                self._context.channel.play_back(sound)
            if not confirm(self._conversation, self._lines("memory.doubt", word=word), moment="vote"):
                return
            self._got[word] = self._doubts[word]
            self._light_up()
