"""Giving the list, once, and the distraction that follows."""

from collections.abc import Sequence
from dataclasses import replace

from host.context import Context
from host.conversation.question import Cue, Question
from host.conversation.timer import Timer
from host.games.memory import clock_music
from host.games.memory.heckler import Heckler, Revision, decoys_that_fit
from host.games.memory.relay import SECONDS_A_WORD as SECONDS_A_WORD
from host.games.memory.relay import Relay, while_words_are_given
from host.games.memory.slip_talk import clauses_of
from host.lines import Lines
from host.phrases.expectations import expecting, for_recall
from voice.heard import WORD

_QUEUED_AHEAD_SECONDS = 0.5
_OBJECTION_SECONDS = 3.0


def is_watched(context: Context) -> bool:
    """Whether a player may be reading along, at the laptop or on a phone."""
    return context.output.erases or bool(context.sharing.seated)


def read_aloud(context: Context, words: Sequence[str]) -> None:
    context.channel.prepare(words=words)
    context.announcer.speech.wait()
    context.output.emit("words", words=list(words))
    waiting = while_words_are_given(context)
    try:
        for word in words:
            while not _give_word(context, word, waiting):
                pass
    finally:
        context.announcer.erase_word()


def _give_word(context: Context, word: str, waiting: Question) -> bool:
    """False if a command cut it off."""
    seconds = SECONDS_A_WORD / context.settings.pace
    speech = context.announcer.give_word(word, seconds, watched=is_watched(context))
    # The next word is queued a little early, so that thinking about noise cannot make the reading uneven.
    early = _QUEUED_AHEAD_SECONDS if context.channel.audible else 0
    for _ in context.conversation.hear(waiting, Timer(seconds, speech.ends_at - early, hears_out=False)):
        pass
    if speech.interrupted:
        context.announcer.speech.wait()
    return not speech.interrupted


def let_reader_read(context: Context, reader: str, words: Sequence[str], player: str) -> None:
    on_phone = reader in context.sharing.seated
    hint = context.lines("memory.reader_on_phone" if on_phone else "memory.reader_at_laptop", reader=reader)
    speech = context.announcer.tell(hint)
    # The list is in the expectation so that reading out "done" or "ready" does not end the reading.
    expectation = replace(for_recall(words), intents=("ready",))
    relay, reached = Relay(context, player), 0
    question = Question("ready", expectation, hint, "", reader, ("Done",), captioned=False, cues=(relay.cue,))
    try:
        if not on_phone:
            speech.wait()
            context.output.reveal(f"For {reader} to read", words)
        for reply in context.conversation.hear(question):
            # A reader goes down the list, so a word that was heard vouches for those above it.
            places = [words.index(str(heard.slots["word"])) + 1 for heard in reply.sure if heard.intent == WORD]
            is_done = any(heard.intent == "ready" for heard in reply.sure)
            upto = len(words) if is_done else max([reached, *places])
            relay.add(words[reached:upto])
            reached = upto
            if is_done:
                break
        context.output.conceal()
        relay.finish()
    finally:
        context.output.conceal()
        relay.close()


def distract(
    context: Context,
    player: str,
    seconds: float,
    *,
    decoys: Sequence[str] = (),
    revise: Revision | None = None,
    may_be_early: bool = False,
    cues: tuple[Cue, ...] = (),
) -> bool:
    """False if it `may_be_early`, and the reader says at once that they had not finished.

    A host with a voice joins in with `decoys`, or with what `revise` makes of them before the first is said.
    """
    if not seconds:
        return True
    announcer, channel, is_alone = context.announcer, context.channel, len(context.roster.names) == 1
    decoys = decoys[: decoys_that_fit(seconds)] if channel.audible else ()
    call = announcer.tell(_call(context.lines, player, is_alone=is_alone, joins_in=bool(decoys)))
    context.output.emit("distraction", seconds=seconds)
    announcer.prepare("memory.silence", player=player)
    channel.prepare(words=decoys)
    hint = context.lines("heckling.alone_hint" if is_alone else "memory.distraction_hint", player=player)
    noise = Question("distraction", expecting(), hint, only_commands=("pause", "foul"), awaited=False)
    timer = Timer.after(call, seconds, "Distract!", hears_out=False)
    if may_be_early and channel.listens:
        objecting = Timer.after(call, _OBJECTION_SECONDS)
        expectation = expecting("more_slips", moment="distraction")
        opening = replace(noise, expectation=expectation, early=True, until=lambda: objecting.is_up(channel))
        clauses = (clause for reply in context.conversation.hear(opening, timer) for clause in clauses_of(reply.text))
        if any(clause.remark == "more_slips" for clause in clauses):
            channel.hush()
            return False
    bed, heckler = clock_music.bed(channel, timer), Heckler(context, timer, decoys, revise)
    show = heckler.cues if context.settings.quiet_host else (*bed.cues, *heckler.cues)
    try:
        for _ in context.conversation.hear(replace(noise, cues=(*show, *cues)), timer):
            pass
    finally:
        bed.stop()
    return True


def _call(lines: Lines, player: str, *, is_alone: bool, joins_in: bool) -> str:
    if is_alone and joins_in:
        return lines.once("heckling.alone_first", player=player) or lines("heckling.alone")
    if is_alone:
        return lines("heckling.alone_unheckled", player=player)
    joining = lines.once("heckling.joining") if joins_in else ""
    if first := lines.once("memory.distract_first", player=player):
        return lines("heckling.together_first", player=player) if joins_in else first
    return f"{joining} {lines('memory.distract', player=player)}".lstrip()
