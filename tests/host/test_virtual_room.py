"""The real command on a real sound system, with players who only speak and listen."""

import signal

import psutil

from bench.flite import speech
from bench.process import Unplug
from bench.virtual_room import VirtualRoom
from host.phrases.expectations import for_recall
from host.saving.settings import Settings
from tests.host.decks import dealt_game
from tests.host.speech import CLEAR_WORDS, clear_words
from voice.audio import silence
from voice.hearing.utterances import Hearing


def test_a_player_learns_a_list_of_easy_words_by_ear_and_says_it_back(tmp_path, recognizer):
    arguments = f"memory --players Alice,Robert --distraction 0 --seed 4 {clear_words(tmp_path)}"
    with VirtualRoom() as room, Unplug(arguments.split(), room.env) as game, room.recording() as sound:
        assert game.until("listening")["expect"] == "bid"
        room.play(speech("I'll try three words."))
        game.until("bid_taken")
        sound()
        game.until("listening")
        ears = Hearing(recognizer)
        ears.expect(for_recall(CLEAR_WORDS))
        learnt = [heard.slots["word"] for heard in ears.review(ears.feed(sound()) + ears.flush()) if heard.sure]
        for word in learnt:
            room.play(speech(word))
            room.play(silence(0.7))
        assert game.until("scores")["scores"] == {"Alice": 9, "Robert": 0}

        children = psutil.Process(game.process.pid).children(recursive=True)
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait() == 130
        assert children and not [child for child in children if child.is_running()]
        assert b"Traceback" not in game.process.stderr.read()


def test_dealt_couples_is_played_aloud_to_the_winner(tmp_path, unplug_home):
    Settings(unplug_home / "settings.json", pace=1.6).save()  # this room runs at the speed of life
    with VirtualRoom() as room, Unplug(dealt_game(tmp_path, players=3).split(), room.env) as game:
        for expected, line, result in (
            ("ready", "We are ready.", "say"),
            ("ask", "I pass.", "struck"),
            ("ask", "Does anyone have Dianne's lightning?", "matched"),
            ("ask", "Does anyone have Robert's cup?", "matched"),
            ("ask", "Does anyone have Alice's salt?", "matched"),
            ("yesno", "No, thank you.", "game_over"),
        ):
            assert game.until("listening")["expect"] == expected, game.events[-6:]
            room.play(speech(line))
            assert next(event["type"] for event in game if event["type"] != "heard") == result, game.events[-3:]
        assert game.last("game_over")["scores"] == {"Alice": 0, "Robert": 4, "Dianne": 2}
        assert game.process.wait() == 0
