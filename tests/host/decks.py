"""A small deck, and what a player who could see all of it would ask."""

DECK = {
    "Alice": [("salt", "pepper"), ("needle", "thread")],
    "Robert": [("cup", "saucer"), ("hammer", "nail")],
    "Dianne": [("thunder", "lightning"), ("bucket", "spade")],
    "Michael": [("butter", "toast"), ("rabbit", "carrot")],
}


def dealt_game(folder, players=4):
    authors = list(DECK)[:players]
    rows = [f"{author},{first},{second}" for author in authors for first, second in DECK[author]]
    (folder / "couples.csv").write_text("\n".join(["author,first,second", *rows]))
    return f"couples --players {','.join(authors)} --couples {folder}/couples.csv --seed 3"


def partner(card):
    first, second = next(couple for couple in DECK[card.author] if card.item in couple)
    return second if card.item == first else first


def winning_ask(table):
    player = table.prompt[1]
    card = next((card for card in table.cards_of(player).hand if card.author != player), None)
    return f"Does anyone have {card.author}'s {partner(card)}?" if card else "I pass"
