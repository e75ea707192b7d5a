"""Everything that the host says: captioned, put in the JSON lines, and spoken."""

import contextlib
import re
from collections.abc import Callable, Iterator

from host.channels.protocol import Channel
from host.conversation.speaking_time import seconds_to_say
from host.display.board import Board, Caption
from host.display.outputs import Output
from host.lines import Lines
from host.players.clean_text import plain
from host.players.roster import Roster

BEAT_SECONDS = 1.2
"""Long enough for a groan, a cheer or an objection to begin."""
LONGEST_SPEECH_SECONDS = 7.6
"""Eight, less the error of `seconds_to_say`."""


class Speech:
    """Something that the host has begun to say, or has queued."""

    def __init__(self, channel: Channel, ends_at: float) -> None:
        self._channel = channel
        self._planned_end = ends_at
        self._earlier_hushes = len(channel.hushed_at)

    @property
    def ends_at(self) -> float:
        """On the channel's clock. In the past for a line that makes no sound."""
        return min([self._planned_end, *self._channel.hushed_at[self._earlier_hushes :]])

    @property
    def interrupted(self) -> bool:
        return self.ends_at < self._planned_end

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.ends_at - self._channel.now)

    @property
    def is_over(self) -> bool:
        return self._channel.now >= self.ends_at

    @property
    def silent_from(self) -> float:
        """When it ends, or now if it has."""
        return max(self._channel.now, self.ends_at)

    def wait(self) -> None:
        """Let it finish, taking no answers."""
        while not self.is_over:
            self._channel.idle()


class Announcer:
    def __init__(self, channel: Channel, board: Board, roster: Roster, output: Output) -> None:
        self.lines = Lines()
        self.last_lines: list[str] = []
        """What "repeat" repeats: the lines since the table last answered."""
        self.last_line_began = 0.0
        """When the voice got, or will get, to the newest line."""
        self.before_speaking: Callable[[], None] = lambda: None
        """Saves whatever the line may acknowledge."""
        self.is_digressing = False
        self.seconds_in_one_go = 0.0
        """Roughly how long the host has talked since it last listened or rested."""
        self._channel = channel
        self._board = board
        self._roster = roster
        self._output = output
        self._answered = False
        self._in_one_go: tuple[str, ...] = ()

    @property
    def speech(self) -> Speech:
        """All that is queued so far."""
        return Speech(self._channel, self._channel.quiet_at)

    def say(self, key: str, **fields: object) -> Speech:
        return self.tell(self.lines(key, **fields))

    def tell(self, text: str, *, aside: bool = False, aloud: bool = True) -> Speech:
        """Caption a line and start saying it. An aside is left out of "repeat"."""
        if not (text := plain(text)):
            return self.speech
        self.before_speaking()
        if not aside and not self.is_digressing:
            self.last_lines = [text] if self._answered else [*self.last_lines, text]
            self._answered = False
        self._output.emit("say", text=text)
        self._in_one_go += (text,)
        self._board.caption(Caption("host", text, self.speech.seconds_left), just_said=self._in_one_go)
        if aloud:
            self.last_line_began = self.speech.silent_from
            self.seconds_in_one_go += seconds_to_say(text)
            self._channel.speak(self.as_spoken(text))
        return self.speech

    def has_time_for(self, *lines: str) -> bool:
        """After what the host is already saying."""
        return self.seconds_in_one_go + seconds_to_say(" ".join(lines)) <= LONGEST_SPEECH_SECONDS

    def make_time_for(self, *lines: str) -> None:
        if not self.has_time_for(*lines):
            self.rest()

    def rest(self) -> None:
        """Leave the floor to the table before the next line, if there was one before."""
        if self.seconds_in_one_go:
            self._channel.rest(BEAT_SECONDS)
        self.seconds_in_one_go = 0.0

    def give_word(self, word: str, seconds: float, *, watched: bool) -> Speech:
        """A list word, which is never captioned. With no voice it is shown, for `seconds` if anyone is watching."""
        self._channel.speak_word(word, seconds)
        self._board.show_word(word)
        if self._channel.audible:
            return self.speech
        self._output.flash(word)
        return Speech(self._channel, self._channel.now + (seconds if watched else 0))

    def erase_word(self) -> None:
        self._board.show_word(None)
        self._output.flash(None)

    def prepare(self, key: str, **fields: object) -> None:
        """Render a line ahead, so that it comes on time."""
        self._channel.prepare([self.as_spoken(self.lines.peek(key, **fields))])

    def as_spoken(self, text: str) -> str:
        forms = {name: spoken for name, spoken in self._roster.spoken.items() if name != spoken}
        if not forms:
            return text
        names = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)({names})(?!\w)", lambda match: forms[match[0]], text)

    def note_listening(self) -> None:
        """The next line takes the place of those that the phones show."""
        self._in_one_go, self.seconds_in_one_go = (), 0.0

    def note_answer(self) -> None:
        """The next line begins what "repeat" repeats. Earlier ones leave the phones."""
        self._answered = self._answered or not self.is_digressing
        self._board.update(just_said=self._in_one_go)

    @contextlib.contextmanager
    def digression(self) -> Iterator[None]:
        """Nothing that is said or answered inside changes what "repeat" repeats."""
        before, self.is_digressing = self.is_digressing, True
        try:
            yield
        finally:
            self.is_digressing = before
