import pytest

from host.channels.inbox import Message
from host.saving.folder import home_folder
from host.saving.settings import Settings
from tests.host.table import play

GAMES = ["memory --players Ann,Bob,Cy,Dee", "couples --players Ann,Bob,Cy,Dee"]
each_game = pytest.mark.parametrize("game", GAMES)


def started(table):
    if table.prompt[0] == "ready":
        yield "we're ready"


@each_game
@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("score", "Ann 0, Bob 0, Cy 0, Dee 0"),
        ("whose turn is it", "It's Ann's turn"),
        ("repeat", "Ann"),
        ("help", "Say "),
        ("rules", "On your turn"),
        ("give Bob two points", "2 points to Bob"),
        ("take a point from Cy", "who now has minus 1"),
        ("undo", "nothing I can take back"),
        ("sing a song", "help"),
    ],
)
def test_a_command_is_answered_and_the_question_stays_open(game, command, answer):
    def script(table):
        yield from started(table)
        before = table.prompt
        yield f"game master, {command}"
        assert answer in table.reply
        assert table.prompt == before

    play(game, script)


@each_game
def test_quitting_must_be_confirmed(game):
    def script(table):
        yield from ("game master, quit", "no", "game master, quit", "yes")

    table = play(game, script)
    assert not table.finished
    assert "unplug resume" in table.reply


@each_game
def test_skipping_and_leaving_move_the_turn_on_and_can_be_undone(game):
    def script(table):
        yield from started(table)
        yield "game master, skip Ann"
        assert table.prompt[1] == "Bob"
        yield from ("game master, Bob is leaving", "yes")
        assert table.prompt[1] == "Cy"
        assert "Bob" not in table.context.roster.names
        yield "game master, undo"
        assert table.prompt[1] == "Bob"
        assert table.context.roster.names == ("Ann", "Bob", "Cy", "Dee")

    play(game, script)


def test_last_round_then_a_new_player_then_another_game():
    def script(table):
        yield from ("game master, last round", "skip", "skip")
        assert "Another round?" in table.reply
        yield from ("game master, add Mary Jane", "yes", "game master, change game")
        assert table.prompt[0] == "game"
        yield from ("couples", "no", "no", "yes", "ready")
        assert [seat.name for seat in table.board.scene.seats] == ["Ann", "Bob", "Mary Jane"]
        assert table.prompt == ("ask", "Ann")

    play("memory --players Ann,Bob", script)


def test_nobody_joins_in_mid_round():
    def script(table):
        yield from ("skip", "game master, add Cy")
        assert "between rounds" in table.reply

    assert play("memory --players Ann,Bob", script).context.roster.names == ("Ann", "Bob")


def test_pace_and_volume_are_remembered():
    def script(table):
        yield from ("game master, slower", "game master, louder")

    play(GAMES[0], script)
    settings = Settings.load(home_folder())
    assert settings.pace < 1 < settings.volume


def test_a_name_can_be_given_a_spoken_form():
    def script(table):
        yield "game master, Bob is pronounced Rob"
        assert table.context.announcer.as_spoken("Xiu and Bob, not Bobby") == "Shoo and Rob, not Bobby"

    play("memory --players Xiu=Shoo,Bob", script)
    assert play("resume", lambda table: iter(())).context.roster.spoken == {"Xiu": "Shoo", "Bob": "Rob"}


def test_a_double_tap_makes_one_move_and_only_the_player_asked_may_tap():
    def script(table):
        yield "ready"
        prompt = table.board.scene.prompt.id
        yield Message("I pass", "Cy", prompt)
        yield 1
        assert not table.of("struck")
        yield Message("I pass", "Ann", prompt)
        yield Message("I pass", "Bob", prompt)
        yield 1

    assert [strike["player"] for strike in play(GAMES[1], script).of("struck")] == ["Ann"]
