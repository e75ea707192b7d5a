"""What the host listens for at each kind of prompt, in a live game and in `unplug hear` alike."""

from collections.abc import Iterable, Mapping, Sequence

from host.phrases import likely_items, load_grammar
from voice.expectation import Expectation
from voice.heard import Guesses

PAPER_ANSWERS = ("have_it", "has_it", "nobody")
"""On paper these may come in the same breath as an ask, or late, when the next one is awaited."""


def expecting(*intents: str, moment: str = "") -> Expectation:
    return Expectation(load_grammar(), intents, moment=moment)


def for_bid(names: Mapping[str, str] | None = None) -> Expectation:
    return Expectation(load_grammar(), ("bid",), names=names or {}, moment="bid")


def for_yes_no(names: Mapping[str, str] | None = None, moment: str = "") -> Expectation:
    return Expectation(load_grammar(), ("yes", "no"), names=names or {}, moment=moment)


def for_ask(
    names: Mapping[str, str], items: Mapping[str, Sequence[str]] | None = None, mentioned: Iterable[str] = ()
) -> Expectation:
    """`names` gives each name's spoken form; `items` each author's cards, when the host has the deck.

    `mentioned` are the items that everyone has heard asked for.
    """
    return Expectation(
        load_grammar(),
        ("ask", "claim", "pass_turn", *(PAPER_ANSWERS if items is None else ())),
        names=names,
        items=None if items is None else {author: tuple(cards) for author, cards in items.items()},
        moment="ask",
        likely_items=likely_items(),
        mentioned_items=tuple(dict.fromkeys(mentioned)),
    )


def for_slips(reader: str) -> Expectation:
    """A reader's voice, with the slips from a real hat."""
    return Expectation(load_grammar(), ("ready",), dictated_by=reader)


def for_recall(words: Iterable[str], rivals: Iterable[str] = (), guesses: Iterable[Guesses] = ()) -> Expectation:
    """Words that were learned by ear come with `guesses`, for each in turn."""
    return Expectation(
        load_grammar(), ("give_up",), words=tuple(words), rivals=tuple(rivals), moment="recall", guesses=tuple(guesses)
    )
