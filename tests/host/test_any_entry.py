"""Whatever the writing form accepts can be recalled and asked for. ENTRY_SEEDS=200 makes it a long run."""

import os
import random
import re
from dataclasses import replace

import pytest

from host.phrases import load_classifier
from host.phrases.expectations import for_ask, for_recall
from tests.host.decks import dealt_game, winning_ask
from tests.host.hard_entries import PLAYERS, accepted_entries
from tests.host.table import play
from voice.phonetics import entry_aloud, same_word
from voice.understanding import understand

SEEDS = range(int(os.environ.get("ENTRY_SEEDS", "1")))
COUPLES = f"couples --players {','.join(name for name in PLAYERS if ' ' not in name)} --seed 1"


def as_typed(entry):
    return entry


def as_recognised(entry):
    """What is written of the host's own reading of it, with no punctuation to go by."""
    return " ".join(re.findall(r"\w+(?:'\w+)*", entry_aloud(entry))).lower()


def write(table, chance, rows, columns):
    """Everyone hands in a full form. Returns their rows."""
    written = {}
    for player in table.context.roster.names:
        entries = accepted_entries(chance, rows * columns)
        written[player] = [entries[at : at + columns] for at in range(0, len(entries), columns)]
        table.context.form.hand_in(player, written[player])
    return written


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("wording", "between"), [(as_typed, None), (as_typed, ", "), (as_typed, " "), (as_recognised, ", ")]
)
def test_any_entry_can_be_recalled_alone_or_in_a_run(seed, wording, between):
    def script(table):
        write(table, random.Random(f"{seed}{wording.__name__}{between}"), 10, 1)
        yield 1
        yield "12"
        said = list(map(wording, table.words))
        yield from [between.join(said)] if between else said
        assert [verdict["missed"] for verdict in table.of("verdict")] in ([()], [[]])
        assert table.prompt == ("bid", "Bob")

    play(f"memory --players Ann,Bob --write --distraction 0 --seed {seed}", script)


@pytest.mark.parametrize("wake_phrase", ["game master", "gamemaster"])
def test_a_listed_wake_phrase_makes_no_command_of_the_next_word(wake_phrase):
    words = [wake_phrase, "pause", "help"]
    expectation = replace(for_recall(words), commands=("pause", "help"), classifier=load_classifier())
    meaning = understand(", ".join(words), expectation)
    assert [each.slots.get("word") for each in meaning.heard] == words
    assert not meaning.addressed


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wording", [as_typed, as_recognised])
def test_any_dealt_card_can_be_asked_for(seed, wording):
    def script(table):
        written = write(table, random.Random(f"{seed}{wording.__name__}"), 2, 2)
        yield 1
        yield "we're ready"
        while table.prompt[0] == "ask" and (hand := table.cards_of(table.prompt[1]).hand):
            author, held = hand[0].author, hand[0].item
            [[wanted]] = [[each for each in couple if each != held] for couple in written[author] if held in couple]
            yield f"Does anyone have {author}'s {wording(wanted)}?"
            assert [(each["author"], each["item"]) for each in table.of("matched")[-1:]] == [(author, wanted)]
        assert len(table.of("matched")) == 10

    play(f"{COUPLES} --write", script)


def ask_on_paper(lines):
    """The card that each line is taken to ask Dev for."""

    def script(table):
        yield "we're ready"
        for line in lines:
            yield line
            assert (table.reply, table.prompt[0]) == ("", "holder")
            yield "nobody"
            yield "undo"

    missing = play(COUPLES, script).of("not_found")
    assert [each["author"] for each in missing] == ["Dev"] * len(lines)
    return [each["item"] for each in missing]


# On paper nothing tells the card "bill, please" from a polite ask for the bill, but quotation marks.
_LIKE_AN_ASIDE = re.compile(
    r"[,;:.!?].*[\w&]|- |\b(um|er|bloody)\b|does anyone have"
    r"|\w\W+(please|thank you|well|okay|like|and|card|at|from|that|in|on|to)\b",
    re.I,
)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_paper_card_can_be_asked_for(seed):
    entries = accepted_entries(random.Random(seed), 20)
    asked = [f'"{entry}"' if _LIKE_AN_ASIDE.search(entry) else entry for entry in entries]
    cards = ask_on_paper([f"Does anyone have Dev's {each}?" for each in asked])
    assert [pair for pair in zip(entries, cards, strict=True) if not same_word(*pair)] == []


def test_a_paper_card_may_be_a_command_an_answer_a_filler_or_a_name():
    entries = [
        *("boarding pass", "time out", "go back", "good night", "no", "sorry", "um", "I'm done", "game master", "Bob"),
        *(
            "Dev's Jerry",
            "Apocalypse Now",
            "Dr. No",
            "12:00",
            "$5 note",
            "C++",
            "lock, stock and barrel",
            "wishing well",
        ),
        "The Good, the Bad and the Ugly",
    ]
    assert ask_on_paper([f"Does anyone have Dev's {entry}?" for entry in entries]) == entries


def test_what_is_the_askers_own_is_no_part_of_the_card():
    endings = [", please?", " please?", ", Bob?", ", if you don't mind?", " by any chance?"]
    lines = [f"Does anyone have Dev's boarding pass{ending}" for ending in endings]
    assert set(ask_on_paper(lines)) == {"boarding pass"}
    lines = [
        f"Does anyone have Dev's{rest}?"
        for rest in (" net, no, ball", ", um, ball", " ball? I need it", " ball at all")
    ]
    assert set(ask_on_paper(lines)) == {"ball"}


def test_a_dealt_card_is_found_among_words_to_the_table(tmp_path):
    def script(table):
        yield "we're ready"
        for ending in (" mate?", " card?", ", or is it gone?", " over there?"):
            yield winning_ask(table).replace("?", ending)
        assert len(table.of("matched")) == 4

    play(dealt_game(tmp_path), script)


def test_an_ask_with_another_number_is_not_for_the_card():
    cards = {"Dev": ["World War II", "Rambo III", "ball"]}
    expectation = replace(for_ask({"Dev": "Dev"}, cards), classifier=load_classifier())
    for said in ("World War I", "world war one", "World War 1", "Rambo 2", "rambo two", "ball one"):
        line = f"Does anyone have Dev's {said}?"
        for recognised in (None, expectation.grammar.interpret(line, expectation)):
            [heard] = understand(line, expectation, recognised).heard
            assert heard.slots["card"] == ("ball" if said == "ball one" else None), line


@pytest.mark.parametrize("entry", ["time out", "bill, please", "bloody nose"])
def test_a_card_in_the_askers_hand_looks_like_one_that_does_not_exist(entry):
    def reaction(card):
        def script(table):
            for player in table.context.roster.names:
                table.context.form.hand_in(player, [(card, "fork"), ("cup", "saucer")])
            yield 1
            yield "we're ready"
            hands = [table.cards_of(name).hand for name in table.context.roster.names]
            for hand in hands:
                if owned := [each.author for each in hand if each.item == card]:
                    yield f"Does anyone have {owned[0]}'s {entry}?"
                    return
                yield "I pass"

        table = play(f"{COUPLES} --write", script)
        assert table.of("not_found")
        return table.said

    assert reaction(entry) == reaction("spoon")
