"""A form's fields are never taken for speech, and may say only what the open question awaits."""

import random
from pathlib import Path

import pytest

import host.phrases
from host.errors import BadInput
from host.players.clean_text import clean_entry
from tests.host.conversation.phones import Phone, asked
from tests.host.decks import dealt_game, partner
from tests.host.table import play

PLAYERS = ("Ann", "Dev", "Will", "Zoë", "Mary-Jo", "Kit")
PHONES = "--phones --address 127.0.0.1 --port 0"
EVERYONE = f"--players {','.join(PLAYERS)} {PHONES}"
PAPER = "couples --players Ann,Bob,Dev --seed 1"
AWKWARD = (
    *("boarding pass", "12:00", "The Good, the Bad and the Ugly", "time out", "go back", "good night", "game master"),
    *("I pass", "I'm done", "game master, pause", "Dev's Jerry", "Ann's cat", "no, wait", "um", "who has it?", "<b>"),
)
SENTENCES = [
    line.split("\t")[-1]
    for path in sorted(Path(host.phrases.__file__).with_name("examples").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line[:1].isalpha()
]


def entries(chance):
    """Things that the host would obey or misread if they were said, and strings of odd signs."""
    yield from chance.sample(AWKWARD, len(AWKWARD))
    while True:
        words = chance.choice(SENTENCES).split()
        yield " ".join(words[: chance.randint(1, 6)])
        yield f"{chance.choice(PLAYERS)}'s {chance.choice(words)}"
        yield "".join(chance.choices("abcdeiouéßж0123456789 ,.:;'’\"-&$%/()!?", k=chance.randint(1, 12)))


def write(table, seed):
    """Everyone hands in a full form of whatever it accepts. Returns the rows."""
    form, supply, written = table.context.form, entries(random.Random(seed)), {}
    assignment = form.assignment
    for player in form.writers:
        rows = written[player] = []
        while len(rows) < assignment.rows:
            row = tuple(clean_entry_or_blank(next(supply)) for _ in range(assignment.columns))
            if all(row) and not form.problems([*rows, row])[-1]:
                rows.append(row)
    for player, rows in written.items():
        form.hand_in(player, rows)
    return written


def clean_entry_or_blank(text):
    try:
        return clean_entry(text)
    except BadInput:
        return ""


@pytest.mark.parametrize("seed", range(2))
def test_any_card_that_the_writing_form_accepts_can_be_asked_for(seed):
    def script(table):
        written = write(table, seed)
        yield 1
        yield "we're ready"
        while table.prompt[0] == "ask":
            player = table.prompt[1]
            if not (held := [card for card in table.cards_of(player).hand if card.author != player]):
                yield "game master, skip"
                continue
            [wanted] = (row[row[0] == held[0].item] for row in written[held[0].author] if held[0].item in row)
            yield asked(table).ask(held[0].author, wanted)
            assert table.of("matched")[-1]["item"] == wanted
            if all(card.author == name for name in written for card in table.cards_of(name).hand):
                break

    assert len(play(f"couples {EVERYONE} --dealt --seed {seed}", script).of("matched")) > len(PLAYERS)


@pytest.mark.parametrize("seed", range(2))
def test_any_word_that_the_writing_form_accepts_can_be_recalled(seed):
    def script(table):
        write(table, seed)
        yield 1
        for _ in PLAYERS:
            phone = asked(table)
            yield phone.tap("20")
            for got, word in enumerate(table.words, 1):
                yield phone.recall(word)
                assert table.of("word_got")[-1]["got"] == got, word

    table = play(f"memory {EVERYONE} --distraction 0 --rounds 1 --seed {seed}", script)
    assert [len(verdict["got"]) for verdict in table.of("verdict")] == [20] * len(PLAYERS)


def test_on_paper_any_card_is_just_a_card_and_the_table_is_told_of_it():
    def script(table):
        yield "ready"
        for card in AWKWARD:
            if card not in ("I pass", "game master, pause"):
                yield asked(table).ask("Dev", card)
                meant = card.removeprefix("Dev's ").rstrip("?")
                assert (table.reply, table.prompt[0]) == (f"Ann asked for Dev's {meant}.", "holder")
                yield "undo"

    assert not play(PAPER, script).of("struck")


@pytest.mark.parametrize(
    ("chosen", "typed"),
    [
        ("{author}", "{author}'s {item}"),
        ("{author}", "does anyone have {author}s {item} please?"),
        ("{author}", "does anyone have the {item}"),
        ("{author}", "THE {item}S!"),
        ("Alice", "{author}’s {item}"),
        (None, "Does anyone have {author}'s {item}?"),
        (None, "{item} from {author}"),
    ],
)
def test_more_than_the_card_in_the_card_box_asks_for_what_was_meant(tmp_path, chosen, typed):
    def script(table):
        yield "ready"
        card = next(card for card in table.cards_of("Alice").hand if card.author != "Alice")
        names = {"author": card.author, "item": partner(card)}
        yield asked(table).ask(chosen and chosen.format(**names), typed.format(**names).replace("’", "'"))
        assert table.of("matched")[-1]["item"] == partner(card)
        assert table.of("heard")[-1]["text"].casefold().count(card.author.casefold()) <= 1

    play(dealt_game(tmp_path), script)


def test_half_an_ask_costs_nothing_and_a_form_can_finish_a_spoken_one(tmp_path):
    def script(table):
        yield "ready"
        alice = asked(table)
        yield alice.ask(None, "pass")
        yield alice.ask("Robert", "Robert's")
        assert alice.notices == ["Choose whose card it is.", "Type the card as well."]
        yield "does anyone have Robert's"
        yield alice.send("time out", {"intent": "item", "item": "time out"})
        yield "does anyone have a zebra"
        yield asked(table).tap("Dianne")

    misses = play(dealt_game(tmp_path), script).of("not_found")
    assert [(miss["author"], miss["item"]) for miss in misses] == [("Robert", "time out"), ("Dianne", "zebra")]


def test_the_bid_box_takes_one_number_however_it_is_put():
    def script(table):
        ann = asked(table)
        for typed in ("undo", "5 or 6", "-3", "2.5", "quit"):
            yield ann.bid(typed)
        assert len(ann.notices) == 5
        assert not table.of("heard")
        for typed in ("5", "five", "I'll try 5", "um, 5 words!", "4, no, 5"):
            yield ann.bid(typed)
            assert table.of("bid_taken")[-1]["count"] == 5
            yield "game master, undo"

    assert len(play("memory --players Ann,Bob --distraction 0", script).of("bid_taken")) == 5


def test_the_recall_box_takes_several_words_and_a_wrong_one_is_no_command():
    def script(table):
        ann = asked(table)
        yield ann.tap("4")
        for wrong in ("done", "give up", "masterpiece, skip", "undo", "game master", "how long do I have"):
            yield ann.recall(wrong)
            assert (table.reply, table.prompt[0]) == ("", "recall")
        yield ann.recall(f"{table.words[0]}, zzz {table.words[1]} and {table.words[2]}")
        yield ann.recall("Game master, score")
        assert "Ann 0" in table.reply
        yield ann.recall("i'm done!")
        assert len(table.of("verdict")[0]["got"]) == 3

    play("memory --players Ann,Bob --distraction 0 --seed 1", script)


def test_a_button_is_never_a_word_on_the_list():
    others = "anchor button candle dragon engine forest guitar hammer island jacket kettle ladder magnet needle orange"
    rows = [(word,) for word in (*others.split(), "pencil", "rabbit", "saddle", "tiger", "done")]

    def script(table):
        for player in ("Ann", "Bob"):
            table.context.form.hand_in(player, rows)
        yield 1
        yield "20"
        assert "done" in table.board.secrets("Bob").panel.words
        yield Phone(table, "Bob").tap("Done")
        assert table.prompt == ("recall", "Ann")
        yield asked(table).tap("I'm done")
        assert not table.of("verdict")[0]["got"]

    play(f"memory --players Ann,Bob --human-reader --distraction 0 --seed 1 {PHONES}", script)


def test_a_phone_can_claim_nothing_that_could_not_be_said_here(tmp_path):
    def script(table):
        yield "ready"
        alice, robert, events = asked(table), Phone(table, "Robert"), len(table.events)
        claims = [
            {},
            {"choice": "Yes"},
            {"intent": "yes"},
            {"intent": "award"},
            {"intent": "award", "player": "Alice", "number": 9},
            {"intent": "claim", "player": "Alice"},
            {"intent": "word", "word": "salt"},
            {"intent": "ask"},
            {"intent": "ask", "player": "Robert"},
            {"intent": "ask", "player": "Nobody", "item": "cup"},
            {"intent": "ask", "player": "Robert", "item": "zebra", "card": "cup"},
        ]
        for fields in claims:
            yield alice.send("something", fields)
        yield robert.ask("Dianne", "thunder")
        yield robert.tap("I pass")
        assert (len(alice.notices), robert.notices) == (len(claims), ["That question is for Alice."] * 2)
        assert table.events[events:] == []

    play(dealt_game(tmp_path), script)


def test_a_passed_card_is_neither_captioned_nor_shown(tmp_path):
    def script(table):
        yield "ready"
        while table.prompt[0] != "pass":
            yield "I pass"
        card, heard = table.cards_of("Alice").hand[-1], len(table.of("heard"))
        yield asked(table).send(card.item, {"intent": "card_number", "number": card.item})
        yield asked(table).send(f"number {card.number}", {"intent": "card_number", "number": card.number})
        assert card.item in [held.item for held in table.cards_of("Michael").hand]
        assert len(table.of("heard")) == heard
        assert card.item not in repr(table.board.scene)

    play(dealt_game(tmp_path), script)
