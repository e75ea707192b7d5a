"""Sample phrases from an intent's graph."""

from collections.abc import Iterator, Mapping, Sequence

from voice.grammar.graph import WILDCARDS, Edge, Node
from voice.grammar.tokens import POSSESSIVE
from voice.phonetics.spelling import number_words

_EVERYDAY_NUMBERS = (*range(31), *range(40, 101, 10))


def _fillings(edge: Edge, names: Mapping[str, str], numbers: Sequence[int]) -> list[str]:
    if edge.kind == "player":
        return [spoken or name for name, spoken in names.items()]
    if edge.kind == "number":
        return [number_words(n) for n in numbers if edge.within is None or n in edge.within]
    return ["" if edge.kind in (*WILDCARDS, "stranger") else edge.text]


def _joined(words: Sequence[str]) -> str:
    return (
        " ".join(word for word in words if word).replace(f" {POSSESSIVE}", POSSESSIVE).removeprefix(POSSESSIVE).strip()
    )


def samples(root: Node, names: Mapping[str, str], usual_numbers: range) -> Iterator[str]:
    """Phrases that between them take every edge, with every name and number. Wildcards are left out."""
    numbers = sorted({*_EVERYDAY_NUMBERS, *usual_numbers})
    tails: dict[Node, tuple[str, ...] | None] = {}

    def options(node: Node) -> list[tuple[Edge, str]]:
        return [
            (edge, text) for edge in node.edges if edge.kind != "stranger" for text in _fillings(edge, names, numbers)
        ]

    def tail(node: Node) -> tuple[str, ...] | None:
        """The shortest way to an ending."""
        if node not in tails:
            ways = [(text, *rest) for edge, text in options(node) if (rest := tail(edge.target)) is not None]
            tails[node] = () if node.ends else min(ways, key=lambda way: sum(map(bool, way)), default=None)
        return tails[node]

    heads: dict[Node, tuple[str, ...]] = {root: ()}
    queue = [root]
    for node in queue:
        for edge, text in options(node):
            if (rest := tail(edge.target)) is None:
                continue
            if phrase := _joined((*heads[node], text, *rest)):
                yield phrase
            if edge.target not in heads:
                heads[edge.target] = (*heads[node], text)
                queue.append(edge.target)
