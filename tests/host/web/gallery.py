"""Every state of the pages, at a cosy table and at the worst one. Each function sets the board for one of them."""

from dataclasses import replace

from host.display.board import Caption, Countdown, Scene, Seat, Secrets
from host.display.finale import Award, Finale
from host.games.couples.panel import CardsInPlay, HeldCard, KnownCard, LastAsk, OwnCards, Standing
from host.games.memory.panel import Lights, ReadersList, Result
from host.games.memory.word_bank import word_bank

COSY = ("Ann", "Bob", "Cyrus", "Dianne", "Eli")
CROWDED = (
    "Maximiliana Featherstonehaugh-Wolfeschle",
    *("Bob", "Grandma Josephine", "Dianne", "Zoë", "Mohammed", "Li", "Oluwaseun", "Priya", "Christopher", "Max", "Kit"),
)
LONG_NAMED = (
    *("Grandma Josephine", "Christopher", "Maximiliana", "Great Uncle Bartholomew", "Wilhelmina", CROWDED[0]),
    *("Alexandria", "Auntie Marguerite", "Muhammad Abdullah", "Konstantinos", "Mary-Elizabeth", "Oluwadamilare"),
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
    last = LastAsk("strike", names[-1], f"{names[-1]} asked for {names[1]}'s pepper", "Nobody has it. Strike two.", 2)
    scene = {"status": "playing", "round": 1, "rounds": 1, "seats": seats, "panel": CardsInPlay(names, known, last)}
    _set(table, said, secrets, title="Couples", **scene)


def _ask(table, question, *prompt):
    table.ask(*prompt)
    table.board.update(prompt=replace(table.board.scene.prompt, question=question))


def _result(table, words, missed, **how):
    *_, partner, player = table.roster.names
    points = len(words) ** 2 * (-1 if missed or how.get("foul") else 1)
    result = Result(player, tuple(words[missed:]), tuple(words[:missed]), points, partner, **how)
    question = f"{table.roster.names[0]}, how many will you take on?"
    _memory(table, [f"{points} for {player} and {partner}.", question], panel=Lights(last_list=result))
    _ask(table, question, "bid", table.roster.names[0], "Say a number from 1 to 20.", tuple(map(str, range(1, 21))))


def lobby(table):
    _set(table, ["Welcome to Unplug Play! Who is playing?"])
    table.ask("names", hint="Say your names, in seating order.")


def checking(table):
    question = f"I have {', '.join(table.roster.names)}. Is that right?"
    _set(table, [question])
    _ask(table, question, "yesno", None, "Say yes or no.", ("Yes", "No"))


def writing(table):
    _set(table, ["Write your couples on your phones."])
    table.set_writing(table.roster.names[:6:2], rows=len(table.roster.names) // 2, columns=2)


def bidding(table):
    table.form.close()
    first = table.roster.names[0]
    _memory(table, [f"{first}, how many words will you take?"])
    table.ask("bid", first, "Say a number from 1 to 20.", tuple(map(str, range(1, 21))))


def fetching(table):
    bidding(table)
    table.board.update(footnote="Fetching sharper hearing: 42%. About 2 minutes left.")


def reading(table):
    words = Secrets(panel=ReadersList(("anchor", "ice cream", "violin", "penguin", "ladder")))
    _memory(table, ["Five words. Here they come."], {table.roster.names[0]: words}, panel=Lights(0, 5))
    table.board.show_word("ice cream")


def distracting(table):
    table.board.show_word(None)
    first = table.roster.names[0]
    _memory(table, [f"Distract {first}!"], panel=Lights(0, 5), countdown=Countdown("Distract!", 120, 120))
    hint = f"Everyone but {first}: say other words. Only 'game master, pause' and 'game master, foul' count."
    table.ask("distraction", None, hint)


def recalling(table):
    first, bid = table.roster.names[0], 7 if table.roster.names == COSY else 20
    said = [f"Silence! {first}, you have one minute.", ">penguin, ladder, um, violin"]
    _memory(table, said, panel=Lights(bid * 2 // 3, bid), countdown=Countdown("Recall", 38, 60))
    table.ask("recall", first, "Say the words, in any order.", ("I'm done",))


def won(table):
    _result(table, ITEMS[:5], 0, overruled=True)


def lost(table):
    _result(table, [word for word in word_bank() if len(word) > 7][:20], 7, foul=True, overruled=True)


def round_over(table):
    lost(table)
    table.board.update(seats=tuple(Seat(seat.name, seat.score) for seat in table.board.scene.seats))
    hint = "Say yes for another round, or no to hear who won. This is the last moment to object."
    _ask(table, "Another round?", "yesno", None, hint, ("Yes", "No"))


def longest_result(table):
    """Twenty entries of sixty characters. It alone may go under the usual least size, so it is not in STATES."""
    _result(table, [" ".join(word_bank()[at::20])[:59].strip().ljust(60, "s") for at in range(20)], 7)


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
    _memory(table, ["Paused."], paused=True, panel=Lights(3, 5), countdown=Countdown("Recall", 38, 60))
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
    awards = (
        Award("Biggest list", (best.name,), "with 20 words"),
        Award("Most generous", (names[0], names[2]), "for handing over 11 cards"),
        Award("Closest call", (names[1],), "one short of 15"),
    )
    scene["finale"] = Finale(awards, f"Wins tonight: {best.name} 2, {names[0]} 1.")
    _set(table, [f"{best.name} wins with {best.score} points!", "Shall we play again?"], title="Memory", **scene)
    _ask(table, "Shall we play again?", "yesno", None, "Say yes or no.", ("Yes", "No"))


def shared_win(table):
    finale(table)
    winners = tuple(sorted(table.roster.names, key=len)[-3:])
    seats = tuple(Seat(name, 1250 if name in winners else -1250) for name in table.roster.names)
    table.board.update(seats=seats, winners=winners)
    hint = "Say Memory or Couples, or 'you choose'. To bring someone in, say 'add' and their name."
    _ask(table, "What shall we play: Memory or Couples?", "game", None, hint, ("Memory", "Couples"))


STATES = (
    *(lobby, checking, writing, bidding, fetching, reading, distracting, recalling, won, lost, round_over),
    *(asking, passing, paused, finale, shared_win),
)
UNLIKE_STATES = (lobby, writing, bidding, reading, recalling, lost, asking, passing, paused, finale)
"""One of each look, for the slow checks."""
