"""The reader draws the slips and reads them out. The host ticks for each, and asks only if the count is wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from engine import memory
from engine.memory import Memory
from host.conversation.question import Question, Reply
from host.conversation.retries import pause
from host.games.base import Dialogue
from host.games.memory.relay import Relay
from host.games.memory.slips import SLIPS_FOR_COMPANY, Outcome, Slip, Slips
from host.games.memory.study import Study
from host.lines import counted
from host.phrases import load_classifier
from host.phrases.expectations import for_slips, for_yes_no
from voice.understanding import understand

# Seconds without a slip, after which the reader has stopped.
_BEFORE_THE_FIRST_SECONDS = 25.0
_STOPPED_SECONDS = 7.0
_STOPPED_GAPS = 2.5  # times the reader's usual gap, if that is longer
_ASKED_TO_WAIT_SECONDS = 25.0
_GONE_SECONDS = 60.0
# After the last slip: a moment in which to mend it, or the time for one more if the count is in doubt.
_AFTER_THE_LAST_SECONDS = 0.7
_IN_DOUBT_GAPS = 1.3
_USUAL_GAP_SECONDS = 2.5
_LONGEST_HEARING_OUT_SECONDS = 2.5
_BEYOND_DOUBT = 1.5  # log odds


class SlipReading:
    def __init__(self, dialogue: Dialogue[Memory], slips: Slips) -> None:
        self._dialogue = dialogue
        self._context = dialogue.context
        self._channel = dialogue.context.channel
        self._announcer = dialogue.announcer
        self._lines = dialogue.lines
        self._slips = slips
        self._bid = len(dialogue.game.words)
        self._relay = Relay(self._context, str(dialogue.game.turn))
        self._shown: dict[float, str] = {}
        """What the rememberer's phone was told, by when the slip began."""
        self._last_slip_ended = self._began = self._patient_until = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._relay.close()

    def run(self) -> None:
        facts = {"reader": self._reader, "slips": counted(self._bid, "slip")}
        first = "memory.draw_first" if self._channel.listens else "memory.type_slips"
        self._announcer.tell(self._lines.once(first, **facts) or self._lines("memory.draw", **facts))
        for call in ("memory.distract_first", "memory.distract"):
            self._announcer.prepare(call, player=self._dialogue.game.turn)
        self._hear_all()

    def take_up_again(self) -> None:
        """The host went on too soon."""
        self._slips.doubt_the_weakest()
        self._announcer.say("memory.not_finished", reader=self._reader)
        self._hear_all()

    def as_shown(self, slips: Sequence[Slip]) -> list[Slip]:
        """Whoever was shown a wrong guess cannot be expected to know better."""
        return [replace(slip, text=self._shown.get(slip.start, slip.text)) for slip in slips]

    @property
    def _reader(self) -> str:
        """They may leave, and hand the slips on."""
        return str(self._dialogue.game.reader)

    @property
    def _count(self) -> int:
        return len(self._slips.counted)

    def _hear_all(self) -> None:
        self._began = self._announcer.last_line_began
        self._dialogue.show()
        self._listen()
        while self._count != self._bid and not self._settle_count():
            self._listen()
        self._relay.finish()

    def _question(self) -> Question:
        hint, reader = self._lines("memory.draw_hint", reader=self._reader), self._reader
        cues = (self._relay.cue,)
        return Question("slips", for_slips(reader), hint, "", reader, ("Done",), secret=True, early=True, cues=cues)

    def _listen(self) -> None:
        """Until the reader stops, or says so."""
        question = replace(self._question(), until=self._has_stopped)
        for reply in self._context.conversation.hear(question):
            if Outcome.READ_ALL in self._take(reply):
                return

    def _has_stopped(self) -> bool:
        channel, slips = self._channel, self._slips
        if not channel.listens:
            return self._count >= self._bid
        gap = slips.usual_gap or _USUAL_GAP_SECONDS
        if self._count < self._bid:
            allowed = max(_STOPPED_SECONDS, _STOPPED_GAPS * gap) if self._count else _BEFORE_THE_FIRST_SECONDS
        elif all(slip.odds >= _BEYOND_DOUBT for slip in slips.counted):
            allowed = _AFTER_THE_LAST_SECONDS
        else:
            allowed = _IN_DOUBT_GAPS * gap
        due = max(max(self._last_slip_ended, self._announcer.speech.ends_at) + allowed, self._patient_until)
        began = channel.speech_began
        return channel.now >= due + (_LONGEST_HEARING_OUT_SECONDS if began is not None and began < due else 0)

    def _settle_count(self) -> bool:
        """True if the reader says that the list is whole. False if there is more to hear."""
        before, too_few = self._count, self._count < self._bid
        key = "memory.too_few_slips" if too_few else "memory.too_many_slips"
        line = self._lines(key, counted=before, count=self._bid, reader=self._reader)
        asked = self._announcer.tell(line)
        question = replace(
            self._question(),
            expect="yesno",
            expectation=replace(for_slips(self._reader), intents=("yes", "no")),
            hint=self._lines("memory.count_hint"),
            line=line,
            choices=("Yes", "No"),
            until=lambda: self._channel.listens and self._channel.now > asked.ends_at + _GONE_SECONDS,
        )
        for reply in self._context.conversation.hear(question):
            answer = self._yes_or_no(reply)
            outcomes = () if answer else self._take(reply)
            if self._count != before or Outcome.CANNOT_READ in outcomes or Outcome.HAT_EMPTY in outcomes:
                return False
            if answer or Outcome.READ_ALL in outcomes or Outcome.MORE_SLIPS in outcomes:
                self._channel.hush()
                agrees = answer == "yes" or (too_few and Outcome.READ_ALL in outcomes)
                return self._after_too_few(agrees) if too_few else self._after_too_many(agrees)
        self._announcer.tell(self._lines("table.gone_quiet"), aside=True)
        pause(self._context.conversation)
        return False

    def _after_too_few(self, has_read_all: bool) -> bool:
        if not has_read_all:
            self._announcer.say("memory.read_on")
        return has_read_all

    def _after_too_many(self, read_too_many: bool) -> bool:
        if read_too_many:
            while self._count > self._bid:
                self._slips.drop_last()
            self._announcer.say("memory.extra_slips", count=self._bid)
        return True

    def _yes_or_no(self, reply: Reply) -> str:
        """Anything else may be the next slip."""
        meaning = understand(reply.text, replace(for_yes_no(), classifier=load_classifier()))
        meant = [heard for heard in meaning.heard if heard.sure and not (heard.loose and " " not in reply.text)]
        return meant[-1].intent if meant else ""

    def _take(self, reply: Reply) -> Sequence[Outcome]:
        utterance, before = reply.utterance, self._slips.counted
        if reply.addressed or (utterance and utterance.end < self._began):
            return ()
        outcomes = self._slips.take(
            reply.text, utterance.heard if utterance else (), reply.start, spoken=bool(utterance)
        )
        if self._slips.counted != before:
            self._last_slip_ended, self._patient_until = reply.end, 0.0
            self._context.conversation.asked_to_wait = False
            self._dialogue.show()
            self._context.output.emit("slip_read", read=self._count, of=self._bid)
        if Outcome.COUNTED in outcomes:
            self._channel.chime("TICK")
        if self._relay.is_wanted:
            self._pass_on([slip for slip in self._slips.counted if slip not in before])
        self._answer(outcomes)
        return outcomes

    def _pass_on(self, new: Sequence[Slip]) -> None:
        """The phone is all that its player has, so it gets the careful hearing."""
        if new:
            company = self._slips.counted[-len(new) - SLIPS_FOR_COMPANY :]
            studied = Study(self._channel, company).finish()[-len(new) :]
            self._shown |= {slip.start: slip.text for slip in studied if slip.clip is not None}
            self._relay.add(slip.text for slip in studied)

    def _answer(self, outcomes: Sequence[Outcome]) -> None:
        if Outcome.HAT_EMPTY in outcomes:
            self._dialogue.make(memory.RefillHat())
            self._announcer.say("memory.hat_empty")
        elif Outcome.CANNOT_READ in outcomes and outcomes[-1] is not Outcome.COUNTED:
            self._announcer.say("memory.cannot_read")
        elif Outcome.REPEATED in outcomes and self._count < self._bid:
            self._announcer.tell(self._lines.once("memory.read_twice"))
        if outcomes and outcomes[-1] in (Outcome.MORE_SLIPS, Outcome.HAT_EMPTY, Outcome.CANNOT_READ):
            self._patient_until = self._channel.now + _ASKED_TO_WAIT_SECONDS
