"""Phones as sockets, against the real host."""

from urllib.parse import urlsplit

import pytest

from bench.process import Unplug
from host.channels.inbox import Message
from tests.host.decks import dealt_game
from tests.host.speech import clear_words
from tests.host.table import play

SHARING = "--phones --address 127.0.0.1 --port 0"


def aim(table, url):
    table.host, table.code = urlsplit(url).netloc, urlsplit(url).fragment
    return table


def test_a_phone_has_its_hand_back_after_the_command_is_killed_and_resumed(new_table, tmp_path):
    with Unplug(f"{dealt_game(tmp_path)} --typed {SHARING}".split()) as unplug:
        url = unplug.until("phones")["url"]
        unplug.until("listening")
        table = aim(new_table(), url)
        before = table.phone("Alice")
    with Unplug(["resume", "--typed", "--address", "127.0.0.1"]) as unplug:
        assert unplug.until("phones")["url"] == url
        after = table.knock(code="", token=before.token)
        assert after.view(lambda view: view["scene"]["prompt"])["seat"]["hand"] == before.seat["hand"] != []
        unplug.process.stdin.close()
        after.next("goodbye")
        assert (unplug.process.wait(), unplug.process.stderr.read()) == (0, b"")


def test_the_table_is_told_who_takes_a_seat_and_can_give_it_to_a_new_phone(new_table, tmp_path):
    def script(table):
        phones = aim(new_table(), table.of("phones")[-1]["url"])
        old = phones.phone("Robert")
        yield "we're ready"
        assert "On a phone: Robert." in table.reply
        yield "game master, new phone for Robert"
        yield "yes"
        old.next("unseated")
        assert phones.phone("Robert").seat["hand"] == old.seat["hand"]

    play(f"{dealt_game(tmp_path)} {SHARING}", script)


def test_a_bad_address_does_not_end_the_lobby():
    def script(table):
        yield "game master, use phones"
        assert "--address" in table.reply

    assert play("--address http://laptop", script).finished


def test_typed_nonsense_does_not_put_the_voice_behind(recognizer):
    def script(table):
        for number in range(20):
            table.put(Message(f"flibber {number} gibbet", "Ann", table.board.scene.prompt.id))
        began = table.now
        yield 1
        assert table.reply.count("I didn't follow") == 20
        assert table.now - began < 15

    assert play("memory --players Ann,Bob", script, recognizer=recognizer).finished


@pytest.mark.usefixtures("either_transport")
def test_a_slip_goes_to_a_deaf_rememberers_phone_and_to_no_other(new_table):
    def script(table):
        phones = aim(new_table(), table.of("phones")[-1]["url"])
        deaf, other = (phones.phone(name, captions=True) for name in ("Ann", "Cy"))
        table.board.watch(lambda: shown_on(deaf, table.board.word))
        yield from ("ready", "2", "zebra, ice cream")
        assert seen == ["zebra", "ice cream"] and table.board.word is None
        other.view(lambda view: (view["scene"]["prompt"] or {}).get("expect") == "recall")
        assert not any(word in " ".join(other.received) for word in seen)

    seen = []

    def shown_on(phone, word):
        if word and word not in seen:
            seen.append(phone.view(lambda view: view["seat"]["word"] == word)["seat"]["word"])

    assert play(f"memory --paper --players Ann,Bob,Cy --distraction 0 {SHARING}", script).finished


def test_a_human_readers_list_reaches_a_deaf_rememberer_as_it_is_read(new_table, tmp_path):
    def script(table):
        aim(new_table(), table.of("phones")[-1]["url"]).phone("Ann", captions=True)
        seen = []
        table.board.watch(lambda: seen.append((table.board.word_for("Ann"), table.board.word_for("Cy"))))
        yield "3"
        words = table.private[1:]
        yield words[0]
        yield 1
        assert {mine for mine, _ in seen} == {None, words[0]}
        yield "done"
        assert list(dict.fromkeys(mine for mine, _ in seen if mine)) == words
        assert not any(theirs for _, theirs in seen)

    assert play(f"memory --human-reader --players Ann,Bob,Cy {clear_words(tmp_path)} {SHARING}", script).finished
