"""What the real host puts on the screens in Memory, through every way that a turn can end or be taken back."""

import random
from dataclasses import replace

import pytest

from host.games.memory.panel import Lights, Result
from tests.host.games.memory.test_dialogue import THREE, lose, win
from tests.host.table import play

FOUR = "memory --players Ann,Bob,Cy,Dee --seed 1 --rounds 2 --distraction 0"


def panel(table):
    return table.board.scene.panel


def test_a_result_stays_until_the_next_bid_and_has_no_lights():
    def script(table):
        assert panel(table) == Lights()
        yield from lose(table, 3)
        first, *rest = table.words
        result = Lights(last_list=Result("Ann", tuple(rest), (first,), -9, "Bob"))
        for remark in ("game master, score", "game master, give Cy 2 points", "game master, skip", "21"):
            assert panel(table) == result
            yield remark
        assert (table.prompt, panel(table)) == (("bid", "Cy"), result)
        panels = []
        table.board.watch(lambda: panels.append(panel(table)))
        yield "4"
        assert set(panels) == {result, Lights(0, 4)}

    play(THREE, script)


def test_a_result_outlasts_its_round_and_a_resume_but_not_its_game():
    shown = []

    def script(table):
        yield "game master, skip"
        yield from win(table, 2)
        assert table.prompt == ("yesno", None)
        shown.append(Lights(last_list=Result("Bob", tuple(table.words), (), 4)))
        assert [panel(table)] == shown

    def resumed(table):
        assert [panel(table)] == shown
        yield "yes"
        assert (table.board.scene.round, [panel(table)]) == (2, shown)
        table.hooks["game_over"] = lambda: shown.append(panel(table))
        yield from ("game master, end the game", "yes")

    play("memory --players Ann,Bob --rounds 1", script)
    play("resume", resumed)
    assert shown[1:] == [Lights()]


def test_a_result_follows_an_overrule_a_leaver_and_each_undo():
    def script(table):
        yield from lose(table, 2)
        lost, (missed, got) = panel(table).last_list, table.words
        yield from (f"I said {missed}", "yes")
        won = Result("Ann", (got, missed), (), 4, "Bob", overruled=True)
        assert panel(table).last_list == won
        yield from ("game master, foul", "yes")
        assert panel(table).last_list == replace(won, points=-4, foul=True)
        yield from ("game master, Ann is leaving", "yes")
        assert panel(table).last_list == replace(won, points=-4, foul=True)
        yield "game master, undo"
        for earlier in (won, lost, None):
            yield "game master, undo"
            assert panel(table) == Lights(last_list=earlier)

    play(FOUR, script)


def test_the_lights_stay_on_through_moves_in_mid_recall_and_the_result_names_who_scored():
    def script(table):
        yield "2"
        first, second = table.words
        yield first
        for move in (["give Cy 1 point"], ["undo"], ["Dee is leaving", "yes"], ["Bob is leaving", "yes"]):
            yield from (f"game master, {move[0]}", *move[1:])
            assert (table.prompt, panel(table)) == (("recall", "Ann"), Lights(1, 2))
        yield second
        assert panel(table).last_list == Result("Ann", (first, second), (), 4, "Cy")
        assert table.scores == {"Ann": 4, "Cy": 4, "Eve": 0}

    play(FOUR.replace("Dee", "Dee,Eve"), script)


def test_a_foul_in_mid_recall_keeps_the_words_already_got():
    def script(table):
        yield "3"
        first, *rest = table.words
        yield from (first, "game master, foul", "yes")
        assert panel(table).last_list == Result("Ann", (first,), tuple(rest), -9, "Bob", foul=True)

    play(THREE, script)


@pytest.mark.parametrize("seed", range(3))
def test_the_panel_agrees_with_the_json_lines_whatever_the_table_does(seed):
    """The lights count this list's words alone, and no word of a list is on the board before its verdict."""
    luck, seen = random.Random(seed), set()

    def check(table):
        kinds = [event["type"] for event in table.events]
        turn = table.events[len(kinds) - kinds[::-1].index("bid_taken") :] if "bid_taken" in kinds else []
        if table.prompt[0] == "recall":
            got = sum(event["type"] == "word_got" for event in turn)
            assert panel(table) == Lights(got, len(table.words))
            seen.add(("lit", got > 0))
            return
        assert (panel(table).words_got, panel(table).words_bid) == (0, 0)
        if result := panel(table).last_list:
            verdicts = [(each["player"], each["got"], each["missed"]) for each in table.of("verdict")]
            assert (result.player, result.got, result.missed) in verdicts
            seen.add(("won", result.points > 0))

    def script(table):
        for _ in range(70):
            check(table)
            if table.prompt[0] == "yesno":
                yield "yes"
            elif luck.random() < 0.25:
                command = luck.choice(["undo", "undo", "skip", "give Ann 1 point", "Dee is leaving", "foul", "pause"])
                yield f"game master, {command}"
                if table.prompt[0] == "ready" or (table.reply.endswith("?") and table.prompt[0] == "yesno"):
                    yield "carry on" if table.prompt[0] == "ready" else "yes"
            elif table.prompt[0] == "bid":
                yield str(max(2, int(table.board.scene.prompt.choices[0])))
            else:
                yield luck.choice([*table.words, *table.words, "I give up"])

    play(FOUR, script)
    assert len(seen) == 4


def lists_sent(table):
    return {name: words for name in ("Ann", "Bob", "Cy", "Dee") if (words := table.board.secrets(name).words)}


def test_the_reader_has_the_list_until_done_and_never_again():
    def script(table):
        yield "3"
        words = lists_sent(table)["Bob"]
        yield from ("game master, pause", "carry on")
        assert lists_sent(table) == {"Bob": words}
        yield "done"
        assert table.prompt == ("recall", "Ann")
        sent = [lists_sent(table)]
        table.board.watch(lambda: sent.append(lists_sent(table)))
        yield from ("game master, pause", "carry on", "game master, give Cy 1 point", words[0])
        yield from ("game master, Bob is leaving", "yes")
        assert not any(sent)

    play(f"{FOUR} --human-reader", script)


@pytest.mark.parametrize(
    "words", [["game master, undo"], ["game master, skip"], ["game master, Bob is leaving", "yes"]]
)
def test_a_reading_that_is_broken_off_leaves_the_list_with_nobody(words):
    def script(table):
        yield "3"
        holders = set(lists_sent(table))
        table.board.watch(lambda: holders.update(lists_sent(table)))
        yield from words
        assert (table.prompt[0], lists_sent(table), holders, table.private) == ("bid", {}, {"Bob"}, [])

    play(f"{FOUR} --human-reader", script)


def test_practice_is_shown_as_a_turn_with_a_result_that_lingers_and_then_gives_way():
    def script(table):
        yield from win(table, 1)
        real, scenes = table.board.scene, []
        table.context.sharing.screen_url = "a table screen is open"
        table.board.watch(lambda: scenes.append((table.now, table.board.scene)))
        yield "game master, a practice turn"
        first, *rest = table.words
        yield first
        scene = table.board.scene
        assert [(seat.name, seat.role) for seat in scene.seats if seat.has_turn] == [("Ann", "remembers")]
        assert (scene.panel, scene.countdown.label) == (Lights(1, 3), "Recall")
        yield "I give up"
        result = Lights(last_list=Result("Ann", (first,), tuple(rest), -9, practice=True))
        moments = [now for now, scene in scenes if scene.panel == result]
        assert moments[-1] - moments[0] >= 4
        assert (table.board.scene.seats, panel(table)) == (real.seats, real.panel)

    play(THREE, script)
