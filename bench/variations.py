"""More from each example: other punctuation, idle words, a change of mind, or the answer merely mentioned."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bench.examples import Example
from voice.meaning.classifier import CHATTER

_OPENERS = "Oh|Well|Okay|Right|So|Oh God|Look|Hey|Listen|Ha|Gosh|Honestly|Ooh|You know what|Man|Oh dear|Wow"
_CLOSERS = "please|then|mate|I think|guys|thanks|love|you know|honestly|man|folks|actually|I suppose|really"
_TURNS = "no wait|wait|oh wait|actually|sorry, I mean|I mean|no, sorry|oh, hang on|but|actually no"
_MENTIONS = (
    "If {},", "What if {}?", "I wonder if {}.", "I don't know whether {}.", "Last time {}.", "Did she say {}?",
    "Who said {}?", "I bet he says {}.", "Don't say {}.", "Imagine if {}.", "She's going to say {}.", "Just say {}.",
)  # fmt: skip
_OPPOSITES = {
    "yes": "no", "no": "yes", "is_match": "no_match", "no_match": "is_match", "have_it": "nobody", "nobody": "have_it",
    "has_it": "nobody", "play_memory": "play_couples", "play_couples": "play_memory",
}  # fmt: skip
_MENTIONED = (*_OPPOSITES, "bid", "pass_turn", "claim", "give_up")
_SHORT_WORDS = 4
_TURNED_SHARE = 0.25
_MENTIONED_SHARE = 0.3


def varied(written: Sequence[Example]) -> Iterator[tuple[Example, str]]:
    """Each example, with each wording that is made from it."""
    short = defaultdict(list)
    for example in filter(_is_short, written):
        short[example.intent].append(example.template)
    for example in written:
        chance, text = random.Random(example.template), example.template
        yield example, text
        yield example, re.sub(r"[,.!?]", "", text).lower()
        yield example, f"{chance.choice(_OPENERS.split('|'))}{chance.choice(',,.')} {_lowered(text)}"
        if chance.random() < 0.5:
            yield example, re.sub(r"([.!?]*)$", rf", {chance.choice(_CLOSERS.split('|'))}\1", text, count=1)
        else:
            yield example, re.sub(r"[,.] ", chance.choice([", ", ". ", " "]), text)
        if not _is_short(example):
            continue
        if example.intent in _OPPOSITES and chance.random() < _TURNED_SHARE:
            first = chance.choice(short[_OPPOSITES[example.intent]]).rstrip(".!")
            yield example, f"{first}, {chance.choice(_TURNS.split('|'))}, {_lowered(text)}"
        if example.intent in _MENTIONED and chance.random() < _MENTIONED_SHARE:
            mention = chance.choice(_MENTIONS).replace("{}", _lowered(text).rstrip(".!"))
            yield replace(example, intent=CHATTER, moment=""), mention


def _is_short(example: Example) -> bool:
    """A plain answer in one clause."""
    return len(example.template.split()) <= _SHORT_WORDS and not re.search("[,?]", example.template)


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:]
