"""The table's last word on a verdict: finding which words are disputed, and putting them to a vote."""

from collections.abc import Sequence
from dataclasses import replace

from engine.memory import Verdict
from host.context import Context
from host.conversation.question import Question
from host.conversation.retries import BASIC_COMMANDS, confirm
from host.conversation.timer import Timer
from host.games.memory.recall import Recall
from host.games.memory.slip_check import SlipCheck
from host.lines import listed
from host.phrases.expectations import expecting
from voice.grammar.words import find_words
from voice.heard import WORD, Heard
from voice.phonetics import find_item
from voice.phonetics.likeness import distance

MOST_WORDS_VOTED_SINGLY = 3

_WHICH_WORD_SECONDS = 15


class Dispute:
    def __init__(self, context: Context, verdict: Verdict, recall: Recall | None) -> None:
        self._context = context
        self._announcer = context.announcer
        self._lines = context.lines
        self._verdict = verdict
        self._recall = recall

    def settle(self, heard: Heard, *, said: bool) -> tuple[str, ...] | None:
        """The words that the player got, if the table changed them. `said` is the claim: that they were, or not."""
        verdict = self._verdict
        if not (words := self._disputed(heard, said=said)):
            return None
        agreed = self._vote(words, said=said)
        got = tuple(word for word in verdict.words if agreed.get(word, word in verdict.got))
        if set(got) == set(verdict.got):
            self._announcer.say("memory.verdict_stands")
            return None
        return got

    def settle_by_slips(self, heard: Heard, *, said: bool) -> tuple[str, ...] | None:
        """As `settle`, for a real hat. The host's words for its slips are only guesses, so the reader rules on all."""
        verdict = self._verdict
        if verdict.foul or bool(verdict.missed) != said:
            self._announcer.say("memory.lost_to_a_foul" if verdict.foul else "memory.nothing_to_dispute")
            return None
        if SlipCheck(self._context, verdict.player, verdict.reader).missed_any() == said:
            self._announcer.say("memory.verdict_stands")
            return None
        spoken = str(heard.slots.get("text") or "").split()[-1:] or [""]
        missed = min(verdict.words, key=lambda word: distance(word, spoken[0]))
        return tuple(word for word in verdict.words if said or word != missed)

    def _disputed(self, heard: Heard, *, said: bool) -> Sequence[str]:
        """If there are none, the table is told why."""
        verdict, say = self._verdict, self._announcer.say
        open_to_doubt = verdict.missed if said else verdict.got
        text = str(heard.slots.get("text") or "")
        if verdict.foul:
            say("memory.lost_to_a_foul")
        elif words := _named(text, open_to_doubt):
            return words
        elif not open_to_doubt or (verdict.missed and not said):
            say("memory.nothing_to_dispute")
        elif said and (counted := _named(text, verdict.got)) and len(open_to_doubt) > 1:
            say("memory.already_counted", words=listed(counted), missed=listed(open_to_doubt))
        elif said or len(open_to_doubt) == 1:
            # Only all of the missed words can turn a loss, and one that was misheard once may be misheard again.
            return open_to_doubt
        else:
            return self._ask_which(open_to_doubt)
        return ()

    def _ask_which(self, words: tuple[str, ...]) -> list[str]:
        line = self._lines("memory.which_word")
        speech = self._announcer.tell(line)
        question = Question("word", replace(expecting(), words=words), line, line, None, words, BASIC_COMMANDS)
        timer = Timer.after(speech, _WHICH_WORD_SECONDS) if self._context.channel.listens else None
        for reply in self._context.conversation.hear(question, timer):
            if named := {heard.slots["word"] for heard in reply.heard if heard.intent == WORD}:
                return [word for word in words if word in named]
            if reply.utterance is None:
                break
        self._announcer.say("memory.verdict_stands")
        return []

    def _vote(self, words: Sequence[str], *, said: bool) -> dict[str, bool]:
        """Whether each was said. It stops at the first that was not, which decides the turn."""
        if said and len(words) > MOST_WORDS_VOTED_SINGLY:
            key = "memory.vote_on_all" if len(words) == len(self._verdict.missed) else "memory.vote"
            return dict.fromkeys(words, self._agrees(key, count=len(words), word=listed(words)))
        agreed = {}
        for word in words:
            if self._recall and (sound := self._recall.sound_of(word)):
                self._announcer.say("memory.listen")
                self._context.channel.play_back(sound)
            agreed[word] = self._agrees("memory.vote", word=word)
            if not agreed[word]:
                break
        return agreed

    def _agrees(self, key: str, **fields: object) -> bool:
        key = f"{key}_alone" if len(self._context.roster.names) == 1 else key
        line = self._lines(key, player=self._verdict.player, **fields)
        return confirm(self._context.conversation, line, moment="vote")


def _named(text: str, words: Sequence[str]) -> list[str]:
    """Those that are anywhere in the text, or of which it is a telling part."""
    parts = (text, *text.replace(" and ", ",").split(","))
    named = {found.entry for found in find_words(text, words)} | {find_item(part, words) for part in parts if part}
    return [word for word in words if word in named]
