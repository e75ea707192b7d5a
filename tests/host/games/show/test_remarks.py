"""The host's lines follow the game, and keep out of its way."""

import random
import re

import pytest

from host.conversation.speaking_time import seconds_to_say
from host.lines import Lines
from tests.host.games.show.turns import every_remark, has_remark, partner_ask, turn
from tests.host.table import play
from voice.audio import duration
from voice.synthesis.speaker import Speaker

TWO = "memory --players Ann,Bob --distraction 0 --seed 1"
THREE = "memory --players Ann,Bob,Cy --distraction 0 --seed 1"


def replies(arguments, *turns):
    """The host's reply to each turn, given as a bid and how many of its words are missed."""
    said = []

    def script(table):
        for each in turns:
            yield from turn(table, *each)
            said.append(table.reply)

    play(arguments, script)
    return said


@pytest.mark.parametrize(
    ("bid", "missed", "kind"),
    [
        (2, 0, "won_few"),
        (5, 0, "won_some"),
        (9, 0, "won_big"),
        (14, 0, "won_huge"),
        (20, 0, "won_them_all"),
        (6, 1, "near_miss"),
        (12, 7, "lost_big"),
        (2, 2, "lost_all"),
    ],
)
def test_a_verdict_suits_its_stake(bid, missed, kind):
    assert has_remark(replies(TWO, (bid, missed))[0], kind)


def test_a_streak_is_noticed_and_so_is_its_end():
    *_, third, _, fourth = replies(f"{TWO} --rounds 5", (3, 0), (4, 4), (2, 2), (3, 0), (3, 0), (4, 4), (4, 2))[2:]
    assert has_remark(third, "streak", streak=3) and not has_remark(fourth, "streak", streak=4)
    assert has_remark(
        replies("memory --players Di --distraction 0", (1, 0), (2, 0), (3, 0), (4, 2))[-1], "streak_ended"
    )


def test_a_comeback_and_a_rivalry():
    said = replies(f"{TWO} --rounds 3", (3, 3), (2, 0), (1, 1), (5, 0), (1, 1), (6, 0))
    assert has_remark(said[3], "comeback") and has_remark(said[5], "rivalry", rival="Ann")


def test_being_last_before_a_first_turn_is_no_comeback():
    assert not has_remark(replies(TWO, (3, 0), (4, 0))[1], "comeback")


def test_records_are_those_of_earlier_games():
    first = replies(TWO, (3, 0), (6, 0), (7, 0), (8, 8))
    assert not any(has_remark(reply, "personal_best", "house_record") for reply in first)
    personal, _, _, house = replies(TWO, (4, 0), (5, 5), (1, 1), (8, 0))
    assert has_remark(personal, "personal_best") and has_remark(house, "house_record")


def test_scores_are_told_when_the_lead_changes_or_somebody_asks():
    said = replies(THREE, (2, 2), (3, 0), (4, 4))
    assert ["lead" in reply for reply in said] == [False, True, True]
    assert "Cy leads, on 9" in said[1] and "lead go to Bob, on 5" in said[2]
    assert not any("lead" in reply for reply in replies(THREE, (2, 2), (3, 3), (1, 1)))

    def script(table):
        yield from turn(table, 3)
        assert "Cy 0" not in table.reply
        yield "game master, score"
        assert "Ann 9, Bob 9, Cy 0" in table.reply

    play(THREE, script)


def test_a_long_list_of_misses_waits_to_be_asked_for():
    def script(table):
        yield from turn(table, 15, 12)
        assert "3 of 15" in table.reply and table.words[0] not in table.reply
        yield "game master, what did I miss?"
        assert all(word in table.reply for word in table.words[:12])

    play(TWO, script)


def test_no_remark_comes_back_after_a_resume_or_an_undo():
    def script(table):
        for _ in range(3):
            yield from turn(table, 2)
            yield "game master, undo"

    said = play(TWO, script).said + play("resume", script).said
    assert [said.count(remark) for remark in Lines().variants("flavour.won_few")] == [1, 1, 1, 1]


def test_a_quiet_host_gives_only_the_facts_and_stays_quiet():
    def script(table):
        yield from turn(table, 20)
        assert table.reply.startswith("All 20! Plus 400.")

    play(TWO, lambda table: iter(["game master, just the facts"]))
    play(TWO, script)
    play(TWO, lambda table: iter(["game master, bring back the jokes"]))
    assert has_remark(replies(TWO, (20, 0))[0], "won_them_all")


def random_play(chance):
    def script(table):
        while not table.of("game_over"):
            expect, player = table.prompt
            if expect == "bid":
                bid = min(20, int(table.board.scene.prompt.choices[0]) + chance.randrange(6))
                yield from turn(table, bid, min(bid, chance.choice((0, 0, 0, 1, 2, 9))))
            elif expect == "ask":
                author = chance.choice([name for name in table.context.roster.names if name != player])
                yield partner_ask(table, player) if chance.random() < 0.4 else f"Who has {author}'s xylophone?"
            else:
                yield {"ready": "ready", "pass": "any card", "yesno": "no"}[expect]

    return script


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["memory --distraction 0 --rounds 4", "couples --dealt --rounds 2"])
def test_whole_games_repeat_no_remark_and_make_no_long_speech(game, seed):
    speeches = []

    def script(table):
        table.hooks["say"] = lambda: speeches.append(
            (table.context.announcer.seconds_in_one_go + seconds_to_say(table.events[-1]["text"]), table.reply)
        )
        table.may_stop_early = True
        yield from random_play(random.Random(seed))(table)

    table = play(f"{game} --players Ann,Oliver,Priya,Daniel --seed {seed}", script)
    assert table.of("game_over") and [speech for speech in speeches if speech[0] > 8] == []
    patterns = [r"(?<![\w,] )" + re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(wording)) for wording in every_remark()]
    times = [len(re.findall(pattern, table.said)) for pattern in patterns]
    assert max(times) == 1 and sum(times) >= 4


def test_the_time_to_say_a_speech_is_known_beforehand():
    sentences = ["All 14!", "Superhuman!", "Plus 196 for Katherine and Raj.", "Siobhan, bid 15 or more."]
    speaker = Speaker()
    try:
        real = sum(duration(speaker.render(sentence)) + 0.25 for sentence in sentences)
    finally:
        speaker.close()
    assert seconds_to_say(" ".join(sentences)) == pytest.approx(real, rel=0.25)
