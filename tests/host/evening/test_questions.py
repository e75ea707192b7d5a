import re

import pytest

from host.games.memory.word_bank import word_bank
from host.games.registry import GAMES
from tests.host.decks import DECK, dealt_game
from tests.host.table import play
from voice.heard import Heard

FIVE = "--players Tom,Sarah,Cy,Ellie,Jack"
MEMORY = f"memory {FIVE} --seed 1 --distraction 0"
COUPLES = f"couples {FIVE}"
SHARED = (
    "score whose_turn rules about_games about_host who_is_playing how_many_players rounds about_memory about_couples"
)


def answers(table, questions):
    prompt = table.prompt
    for question, answer in questions.items():
        yield f"game master, {question}"
        assert answer in table.reply
        assert table.prompt == prompt


def ask_everything(table):
    """Every answer that can be had just now, with and without slots."""
    guides = [game.GUIDE(table.context, {}) for game in GAMES.values()]
    told = []
    for intent in [*SHARED.split(), *(intent for guide in guides for intent in guide.answers())]:
        for slots in ({}, {"number": 3, "player": table.context.roster.names[0]}):
            before = len(table.of("say"))
            table.context.command_stack.available[intent](Heard(intent, slots))
            assert table.of("say")[before:], f"{intent} got no answer"
            told += [event["text"] for event in table.of("say")[before:]]
    return " ".join(told)


def test_the_lobby_answers_for_both_games_with_this_tables_figures():
    questions = {
        "what's Couples": "salt and pepper",
        "what are the rules": "In Memory, you bid",
        "how many do we write": "In Couples: 2 couples each, so 4 cards.",
        "what is five worth": "In Memory: 5 words win 25 points, or lose 25.",
        "how long is the distraction": "12 seconds of distraction",
        "how many rounds": "In Memory: 2 rounds",
        "how many can play": "Couples takes 3 to 12 players. We have 5.",
        "who's playing": "Tom, Sarah, Cy, Ellie and Jack",
    }

    def script(table):
        yield from answers(table, questions)
        ask_everything(table)

    play(f"{FIVE} --distraction 12", script)


def test_memory_answers_from_the_state_of_play():
    def script(table):
        yield "3"
        yield table.words[0]
        yield 20
        yield from answers(table, {"how many have I got": "1 of 3, so 2 to go", "how much time is left": "40 seconds"})
        yield " ".join(table.words)
        questions = {
            "why can't I bid two": "Tom made 3, so you must go higher: at least 4, up to 20.",
            "who's my reader": "Cy is Sarah's reader.",
            "how many rounds are left": "round 1 of 2. 4 turns to go",
            "what is thirty worth": "from 1 to 20",
            "how many strikes": "In Couples: It's a strike if",
        }
        yield from answers(table, questions)

    play(MEMORY, script)


def test_couples_answers_from_the_state_of_play():
    def script(table):
        yield from answers(table, {"how many do we write": "2 couples each", "how many rounds": "1 round"})
        yield from ("ready", "I pass", "who has Tom's cup", "Cy has it", "yes")
        questions = {
            "how many strikes does Tom have": "Tom has 1 strike.",
            "how many strikes does Cy have": "Cy has 0 strikes.",
            "how many cards does Sarah have": "Sarah has 3 cards.",
            "how many couples are left": "9 couples left",
            "what's a match worth": "2 points",
        }
        yield from answers(table, questions)
        table.context.command_stack.available["score"](Heard("score", {"player": "Sarah"}))
        assert table.said.endswith("Sarah has 2 points.")

    play(COUPLES, script)


def test_no_answer_holds_a_word_of_the_list_before_its_verdict(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(f"zebra {word}" for word in word_bank()[:40]))

    def script(table):
        yield "4"
        assert "zebra" not in ask_everything(table)
        yield "done"
        assert table.prompt == ("recall", "Ann")
        assert "zebra" not in ask_everything(table)
        yield "I give up"
        assert "zebra" in ask_everything(table)

    play(f"memory --players Ann,Bob --distraction 0 --human-reader --words {tmp_path}/words.txt", script)


@pytest.mark.parametrize("lead_up", [[], ["ready", "I pass"]])
def test_no_answer_holds_a_dealt_card(tmp_path, lead_up):
    def script(table):
        yield from lead_up
        told = set(re.findall(r"\w+", ask_everything(table).replace("like salt and pepper", "")))
        assert not told & {item for couples in DECK.values() for couple in couples for item in couple}

    play(dealt_game(tmp_path), script)
