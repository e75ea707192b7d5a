"""The real host, with real browsers at its table."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import host
from host.games.memory.word_bank import word_bank
from tests.host.decks import DECK, dealt_game
from tests.host.table import Again, play
from tests.host.web.guests import Guests, sent_by_phone, words_in

PLAYERS = tuple(DECK)
SHARING = "--phones --screen --address 127.0.0.1 --port 0"
PARTNERS = {one: other for couples in DECK.values() for couple in couples for one, other in (couple, couple[::-1])}
AUTHORS = {item: author for author, couples in DECK.items() for couple in couples for item in couple}
MOST_TURNS = 20
NO = "No, thank you."


@pytest.fixture
def guests(visit):
    return Guests(visit)


def words_for_the_hat():
    """Twenty each, which the host has no reason of its own to send."""
    sources = [
        file
        for pattern in ("lines/*.toml", "display/*.py", "games/*/panel.py", "web/*.py")
        for file in Path(host.__file__).parent.glob(pattern)
    ]
    taken = words_in(" ".join(file.read_text(encoding="utf-8") for file in sources)) | set(PARTNERS)
    words = [word for word in word_bank() if re.fullmatch("[a-z]{7,}", word) and word not in taken]
    return {player: words[at::4][:20] for at, player in enumerate(PLAYERS)}


def asked(table):
    prompt = table.board.scene.prompt
    return prompt.expect, prompt.player


def progress(table):
    talk = ("say", "heard", "listening")
    return asked(table)[0], sum(event["type"] not in talk for event in table.events)


def hand_on(phone):
    return phone["#hand .item"].all_text_contents()


def wanted_by(player, hand):
    return next((PARTNERS[item] for item in hand if AUTHORS[item] != player), None)


def test_four_phones_and_the_screen_play_both_games_aloud_and_learn_no_secret(guests, recognizer):
    """Names and secrets are typed on the phones. Every answer is spoken, and no mishearing is undone."""
    hands = {}

    def say(table, words, public=(), again=None):
        """Audits what has been sent so far, before these words make anything public."""
        guests.audit(table)
        guests.public.update(public)
        before = progress(table)
        yield words
        while progress(table) == before:
            yield Again(again or words)
        if progress(table) == ("yesno", before[1]):  # the host checks what it heard, which counts as a retry
            yield Again("Yes, that's right.")

    def join(table):
        guests.open_screen(table)
        for player in PLAYERS:
            guests.arrive(player, table.of("phones")[-1]["url"]).join(player).shows("You’re in!")
            yield 0.1
        yield from ("That's everyone.", "Yes, that's right.")

    def choose(table, game, writing):
        yield from (f"Let's play {game}.", NO, NO)
        for player in PLAYERS:
            guests.write(player, writing[player])
            if player == PLAYERS[-2]:
                yield 0.1
                assert PLAYERS[-1] in table.of("say")[-1]["text"]
                guests["screen"].shows(f"Waiting for {PLAYERS[-1]}")
        yield 0.1

    def list_on_readers_phone(table):
        reader = asked(table)[1]
        guests.catch_up(table)
        guests[reader]["#list"].wait_for()
        words = guests[reader]["#list li"].all_text_contents()
        guests.known[reader].update(words)
        return words

    def memory(table):
        yield from choose(table, "Memory", words_for_the_hat())
        yield from say(table, "I'll try two words.")
        first_list = list_on_readers_phone(table)
        yield from say(table, "Game master, undo.")
        assert table.of("undone")
        for turn, player in enumerate(PLAYERS):
            assert asked(table) == ("bid", player)
            yield from say(table, "I'll try two words.")
            words = list_on_readers_phone(table)
            assert words != first_list
            guests.audit(table)
            if turn == 0:
                guests[asked(table)[1]].page.reload()
                guests[asked(table)[1]].shows(words[0], "#list")
            yield from say(table, "Okay, I'm done.")
            assert asked(table) == ("recall", player)
            yield from say(table, words[0], words[:1], again=f"I think there was a {words[0]}.")
            guests["screen"].shows(f"1 of {len(words)} words")
            yield from say(table, "I give up.", words)
        guests.audit(table)
        yield NO
        expect(guests["screen"]["#finale .line"]).to_have_count(4)

    def look_at_hands(table):
        guests.catch_up(table)
        for player in PLAYERS:
            expect(guests[player]["#hand .item"]).to_have_count(4)
            hands[player] = hand_on(guests[player])
            assert sorted(AUTHORS[item] for item in hands[player]) == sorted(PLAYERS)
            guests.known[player].update(hands[player])
        assert sorted(item for hand in hands.values() for item in hand) == sorted(PARTNERS)

    def ask_for_a_partner(table):
        player = asked(table)[1]
        wanted = wanted_by(player, hand_on(guests[player]))
        if not wanted:
            yield from say(table, "I pass.")
            return
        ask, matches = f"Does anyone have {AUTHORS[wanted]}'s {wanted}?", len(table.of("matched"))
        yield from say(table, ask, [wanted])
        assert len(table.of("matched")) == matches + 1, "the ask was misheard"
        guests.public.add(PARTNERS[wanted])

    def first_evening(table):
        yield from join(table)
        yield from memory(table)
        yield "Yes, please."
        yield from choose(table, "Couples", {player: [*DECK[player][0], *DECK[player][1]] for player in PLAYERS})
        look_at_hands(table)
        yield from say(table, "We're ready.")
        yield from ask_for_a_partner(table)
        guests.catch_up(table)
        expect(guests[PLAYERS[0]]["#pile li"]).to_have_count(1)
        yield from say(table, "Game master, undo.")
        guests.audit(table)
        for player in PLAYERS:
            guests[player].page.reload()
            expect(guests[player]["#hand .item"]).to_have_text(hands[player])
        guests.audit(table)

    def resumed(table):
        guests.audit(table)
        assert {player: hand_on(guests[player]) for player in PLAYERS} == hands
        for _ in range(MOST_TURNS):
            if asked(table)[0] == "yesno":
                break
            guests.catch_up(table)
            yield from ask_for_a_partner(table)
        guests.audit(table)
        yield NO

    play(
        f"{SHARING} --human-reader --rounds 1 --distraction 0 --seed 3",
        first_evening,
        recognizer=recognizer,
        most_retries=3,
    )
    assert set(PARTNERS) - guests.public, "the resumed game must still have secrets to keep"
    guests["screen"].shows("The game has stopped")
    table = play("resume --address 127.0.0.1", resumed, recognizer=recognizer, most_retries=1)

    assert sum(table.of("game_over")[-1]["scores"].values()) == len(PARTNERS)
    expect(guests["screen"][".chart .line"]).to_have_count(4)
    for player in PLAYERS:
        guests[player].shows("That’s the game!")
        assert guests.received[player] >= set(hands[player])
    for name, device in guests.devices.items():
        assert words_in(" ".join(device.frames)) & guests.secrets <= guests.known[name] | guests.public


def test_a_deaf_player_plays_memory_by_captions_and_taps(guests):
    deaf, hearing = PLAYERS[:2]
    seen = []

    def read_the_word(table):
        """The host's clock stands still until the phone has caught up."""
        if (word := table.board.word) and word not in seen:
            expect(guests[deaf]["#word"]).to_have_text(word)
            seen.append(word)

    def script(table):
        guests.open_screen(table)
        for player in (deaf, hearing):
            guests.arrive(player, table.of("phones")[-1]["url"]).sit(player)
        phone = guests[deaf]
        phone.tap("Captions")
        expect(guests["screen"].page.get_by_label("has captions on")).to_be_visible()
        table.board.watch(lambda: read_the_word(table))
        phone.button("Surprise me").click()
        expect(phone.page.get_by_label("Word 20")).not_to_have_value("")
        phone.button("Hand in").click()
        phone.tap("We're ready")
        yield sent_by_phone(table)

        phone.shows(f"{deaf}, how many words", "#captions")
        phone.tap("3")
        yield sent_by_phone(table)
        phone.shows(f"Silence! Go, {deaf}", "#captions")
        assert len(seen) == 3
        assert not any(word in phone["body"].inner_text() for word in seen)
        for other in (hearing, "screen"):
            views = [view for view in map(json.loads, guests[other].frames) if view["type"] == "view"]
            assert [
                view for view in views if view.get("seat", {}).get("word") or view.get("seat", {}).get("words")
            ] == []
            assert words_in(" ".join(line["text"] for view in views for line in view["scene"]["captions"])).isdisjoint(
                seen
            )
        for word in reversed(seen):
            phone.type(word)
            yield sent_by_phone(table)
        phone.shows("Plus 9", "#captions")

        yield "four"
        yield "I give up"
        phone.tap("No")
        yield sent_by_phone(table)

    table = play(f"memory --players {deaf},{hearing} {SHARING} --rounds 1 --distraction 2 --seed 1", script)
    assert table.scores == {deaf: 9, hearing: -16}
    guests[deaf].shows("You win!")


def test_a_deaf_player_plays_couples_by_captions_and_taps_at_a_table_with_one_phone(guests, tmp_path):
    deaf = PLAYERS[0]

    def script(table):
        phone = guests.arrive(deaf, table.of("phones")[-1]["url"]).sit(deaf)
        phone.tap("Captions")
        phone.tap("We're ready")
        yield sent_by_phone(table)
        for strike in ("one", "two", "three"):
            guests.catch_up(table)
            phone.tap("I pass")
            yield sent_by_phone(table)
            phone.shows(f"Strike {strike}", "#captions")
            if strike != "three":
                for _ in PLAYERS[1:]:
                    yield "game master, skip"
        passed = hand_on(phone)[0]
        phone.tap(phone["#hand button"].first)
        yield sent_by_phone(table)
        assert passed in [card.item for card in table.cards_of(PLAYERS[-1]).hand]
        yield "ready"
        for _ in PLAYERS[1:]:
            yield "game master, skip"

        guests.catch_up(table)
        wanted = wanted_by(deaf, hand_on(phone))
        phone["#author"].select_option(AUTHORS[wanted])
        phone.type(wanted)
        yield sent_by_phone(table)
        phone.shows(wanted, "#pile")
        phone.button("Game master").click()
        phone["#command"].fill("end the game")
        phone.tap(phone["#commanding button"])
        yield sent_by_phone(table)
        phone.tap("Yes")
        yield sent_by_phone(table)

    table = play(f"{dealt_game(tmp_path)} --phones --address 127.0.0.1 --port 0", script)
    assert table.scores[deaf] == 2
    guests[deaf].shows("You win!")
