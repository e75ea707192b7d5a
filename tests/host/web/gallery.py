"""Every state of the pages, at a cosy table and at the worst one. Each function sets the board for one of them."""

from dataclasses import replace

from host.display.board import Caption, Countdown, Scene, Seat, Secrets
from host.games.couples.panel import CardsInPlay, HeldCard, KnownCard, OwnCards, Standing
from host.games.memory.panel import Lights, ReadersList

COSY = ("Ann", "Bob", "Cyrus", "Dianne", "Eli")
CROWDED = (
    "Maximiliana Featherstonehaugh-Wolfeschle",
    *("Bob", "Grandma Josephine", "Dianne", "Zoë", "Mohammed", "Li", "Oluwaseun", "Priya", "Christopher", "Max", "Kit"),
)
ITEMS = ("ball", "Juliet", "pepper", "thunder", "the Leaning Tower of Pisa", "glove", "Sherlock Holmes", "moon")
SCORES = (25, 61, -16, 36, 9, 400, -225, 0, 0, 49, 64, 9)


def _set(table, said, secrets=None, **scene):
    captions = tuple(Caption("table", line[1:]) if line[0] == ">" else Caption("host", line) for line in said)
    table.board.update(secrets or {}, **vars(replace(Scene(**scene), captions=captions)))


def _memory(table, said, secrets=None, **scene):
    roles = {0: "remembers", 1: "reads"}
    seats = tuple(Seat(name, SCORES[at], roles.get(at, ""), at == 0) for at, name in enumerate(table.roster.names))
    _set(table, said, secrets, title="Memory", status="playing", round=2, rounds=3, seats=seats, **scene)


def _couples(table, said):
    names = table.roster.names
    seats = tuple(
        Seat(name, at % 3 * 2, "", at == 0, panel=Standing((2, 0, 1)[at % 3], len(names) - at % 3))
        for at, name in enumerate(names)
    )
    cards = [(names[(at + 1) % len(names)], ITEMS[at % len(ITEMS)]) for at in range(len(names) ** 2 // 7)]
    known = tuple(KnownCard(*card, names[(at + 3) % len(names)]) for at, card in enumerate(cards))
    hand = tuple(HeldCard(at + 1, name, ITEMS[(at + 3) % len(ITEMS)]) for at, name in enumerate(names[1:]))
    secrets = {names[0]: Secrets(panel=OwnCards(hand, (("bread", "butter"), ("Tom", "Jerry")), ("lock", "key")))}
    scene = {"status": "playing", "round": 1, "rounds": 1, "seats": seats, "panel": CardsInPlay(names, known)}
    _set(table, said, secrets, title="Couples", **scene)


def lobby(table):
    _set(table, ["Welcome to Unplug Play! Who is playing?"])
    table.ask("names", hint="Say your names, in seating order.")


def writing(table):
    _set(table, ["Write your couples on your phones."])
    table.set_writing(table.roster.names, rows=len(table.roster.names) // 2, columns=2)


def bidding(table):
    table.form.close()
    first = table.roster.names[0]
    _memory(table, [f"{first}, how many words will you take?"])
    table.ask("bid", first, "Say a number from 1 to 20.", tuple(map(str, range(1, 21))))


def reading(table):
    words = Secrets(panel=ReadersList(("anchor", "ice cream", "violin", "penguin", "ladder")))
    _memory(table, ["Five words. Here they come."], {table.roster.names[0]: words}, panel=Lights(0, 5))
    table.board.show_word("ice cream")


def recalling(table):
    table.board.show_word(None)
    first, bid = table.roster.names[0], 7 if table.roster.names == COSY else 20
    said = [f"Silence! {first}, you have one minute.", ">penguin, ladder, um, violin"]
    _memory(table, said, panel=Lights(bid * 2 // 3, bid), countdown=Countdown("Recall", 38, 60))
    table.ask("recall", first, "Say the words, in any order.", ("I'm done",))


def asking(table):
    first = table.roster.names[0]
    _couples(
        table, [">Does anyone have Dianne's pepper?", "Bob has it, but it is not a match.", f"{first}, your turn."]
    )
    table.ask("ask", first, "Ask for a card: “Does anyone have Dianne's ball?”", ("I have a pair", "I pass"))


def passing(table):
    rules = "On your turn, ask for the card that you think completes one of yours, by its author and its name. "
    _couples(table, [rules * 4])
    table.ask("pass", table.roster.names[0], "Say the number of a card, or “any card”.", ("Any card",))


def paused(table):
    _memory(table, ["Paused."], paused=True)
    table.ask("ready", None, "Say “carry on” when you are ready.", ("Carry on",))


def finale(table):
    names = table.roster.names
    seats = tuple(Seat(name, score) for name, score in zip(names, SCORES, strict=False))
    rounds = tuple(
        {seat.name: seat.score * part // 3 + (3 - part) * (at * 7 % 5 - 2) * 8 for at, seat in enumerate(seats)}
        for part in (1, 2, 3)
    )
    best = max(seats, key=lambda seat: seat.score)
    scene = {"status": "over", "seats": seats, "scores_by_round": rounds, "winners": (best.name,)}
    _set(table, [f"{best.name} wins with {best.score} points!", "Shall we play again?"], title="Memory", **scene)
    table.ask("yesno", None, "Say yes or no.", ("Yes", "No"))


STATES = (lobby, writing, bidding, reading, recalling, asking, passing, paused, finale)
