"""The run-time grammar for an expectation, in words that the model knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from voice.expectation import Expectation
from voice.phonetics.likeness import sound_keys
from voice.phonetics.matching import counts_as
from voice.phonetics.saying import ways_to_say, without_note
from voice.recognizers.vosk.vocabulary import Vocabulary, spoken_words
from voice.recognizers.vosk.words import Word, joined

_MOST_GIVEN_RIVALS = 250  # so that a long list of them costs no more than a short one
_MOST_OTHER_WAYS = 4
_LISTED_WEIGHT = 3  # a phrase given so many times is so much likelier than a rival


@dataclass(frozen=True)
class Script:
    expectation: Expectation
    vocabulary: Vocabulary
    phrases: tuple[str, ...]
    stand_ins: Mapping[tuple[str, ...], str]
    """The word that each run of the model's words stands for."""
    rivalries: Mapping[str, str]
    """The listed word that each near rival could be taken for."""

    def restored(self, words: Sequence[Word]) -> list[Word]:
        """With each stand-in turned back into the word that it stands for."""
        result, at = [], 0
        while at < len(words):
            texts = tuple(word.text for word in words[at:])
            run = max((run for run in self.stand_ins if texts[: len(run)] == run), key=len, default=None)
            if run:
                result.append(replace(joined(words[at : at + len(run)]), text=self.stand_ins[run], stood_in=True))
            else:
                result.append(words[at])
            at += len(run) if run else 1
        return result


def write_script(expectation: Expectation, vocabulary: Vocabulary) -> Script:
    answers = expectation.grammar.phrases(replace(expectation, commands=()))
    commands = expectation.grammar.phrases(replace(expectation, intents=()))
    # Secret items that the model knows stay out: with ball in the grammar, "bowl" would come back as ball.
    secrets = [secret for owned in (expectation.items or {}).values() for secret in owned]
    answers += [secret for secret in secrets if not all(map(vocabulary.knows, spoken_words(secret)))]
    listed = [way for entry in expectation.words for way in _ways(entry, vocabulary)]
    wanted = dict.fromkeys(word for text in (*answers, *listed, *commands) for word in spoken_words(text))
    spellings = {word: vocabulary.spell(word) for word in wanted}
    stand_ins = {
        tuple(spelling.split()): word for word, spelling in spellings.items() if spelling and spelling not in wanted
    }

    def spelled(texts: Sequence[str]) -> list[str]:
        """A word with no stand-in leaves a gap in its phrase, which the open transcript fills."""
        phrases = (" ".join(filter(None, map(spellings.get, spoken_words(text)))) for text in texts)
        return list(dict.fromkeys(filter(None, phrases)))

    rivals, rivalries = _rivals(expectation, vocabulary)
    awaited = [*spelled(answers), *spelled(listed) * _LISTED_WEIGHT, *rivals]
    # Commands have many wordings and are seldom said, so they must not outweigh what is awaited.
    rare = spelled(commands)
    weight = 1 + len(rare) // max(1, len(awaited))
    return Script(expectation, vocabulary, (*awaited * weight, *rare), stand_ins, rivalries)


def _ways(entry: str, vocabulary: Vocabulary) -> list[str]:
    """The usual way to say it, and a few others that need no stand-in."""
    others = (way for way in ways_to_say(without_note(entry))[1:] if all(map(vocabulary.knows, way.split())))
    return [entry, *islice(others, _MOST_OTHER_WAYS)]


def _rivals(expectation: Expectation, vocabulary: Vocabulary) -> tuple[list[str], dict[str, str]]:
    """All the rivals, and for those chosen by their sound, the listed word that each is near."""
    listed = {vocabulary.spell(word) or word: word for word in expectation.words}
    near = {rival: word for sound, word in listed.items() for rival in vocabulary.rivals(sound)}
    candidates = dict.fromkeys([*near, *_given_rivals(expectation, vocabulary)])
    rivals = [rival for rival in candidates if not any(counts_as(rival, word) for word in {*listed, *listed.values()})]
    return rivals, {rival: near[rival] for rival in rivals if rival in near}


def _given_rivals(expectation: Expectation, vocabulary: Vocabulary) -> list[str]:
    spoken = (spoken_words(rival) for rival in expectation.rivals)
    known = [" ".join(words) for words in spoken if words and all(map(vocabulary.knows, words))]
    if len(known) <= _MOST_GIVEN_RIVALS:
        return known
    ours, listed = (["".join(sound_keys(text)[:1]) for text in texts] for texts in (known, expectation.words))
    nearest = cdist(ours, listed, scorer=Levenshtein.normalized_distance).min(axis=1, initial=1)
    return [known[index] for index in nearest.argsort(kind="stable")[:_MOST_GIVEN_RIVALS]]
