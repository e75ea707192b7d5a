"""What the host listens for while it seats the table, in a live game and in `unplug hear` alike."""

from collections.abc import Mapping

from host.phrases import load_grammar
from host.players.given_names import likely_names
from voice.expectation import Expectation


def for_names(seated: Mapping[str, str] | None = None) -> Expectation:
    """After "Who is playing?". `seated` gives the spoken form of each name so far."""
    return _naming(("everyone", "names"), "names", seated)


def for_names_check(seated: Mapping[str, str] | None = None) -> Expectation:
    """After the names have been read back: a yes, a no, or a correction."""
    return _naming(("yes", "no", "names"), "names_check", seated)


def _naming(intents: tuple[str, ...], moment: str, seated: Mapping[str, str] | None) -> Expectation:
    return Expectation(load_grammar(), intents, names=seated or {}, moment=moment, likely_names=likely_names())
