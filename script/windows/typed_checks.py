"""Checks that need no sound and no console."""

import json
import shutil
from typing import Any
from urllib.parse import urlsplit

import requests
from websockets.sync.client import ClientConnection, connect

from .game import Game
from .laptop import Laptop

WORDS = """
umbrella elephant banana computer hospital telephone butterfly crocodile tomato newspaper piano volcano kangaroo
strawberry television dinosaur chocolate bicycle potato helicopter camera library sandwich airport basketball
motorcycle pineapple restaurant microphone calendar alligator watermelon hamburger photograph astronaut refrigerator
spaghetti submarine cucumber magazine
""".split()  # noqa: SIM905
"""Enough that the host adds none of its own."""
_ACCENTED = [word.translate(str.maketrans("ael", "àéł")) for word in WORDS]
DECK = {"Zoë": ("salt", "pepper"), "Łukasz": ("needle", "thread"), "Bob": ("piñata", "stick")}
_REPLY_SECONDS = 30


def memory(laptop: Laptop) -> list[str]:
    words = laptop.write("mots é李.txt", "\n".join(_ACCENTED), "utf-16")  # as PowerShell writes a file
    return ["memory", "--typed", "--players", "Zoë,Łukasz", "--words", words, "--distraction", "0", "--rounds", "1"]


def couples(laptop: Laptop) -> list[str]:
    rows = ["author,first,second", *(",".join([author, *couple]) for author, couple in DECK.items())]
    deck = laptop.write("paires é李.csv", "\n".join(rows), "utf-8-sig")  # as Excel does
    return ["couples", "--typed", "--players", ",".join(DECK), "--couples", deck, "--seed", "3"]


def launch(laptop: Laptop) -> str:
    shutil.rmtree(laptop.clone / ".venv", ignore_errors=True)
    status, version, complaints = laptop.run("--version")
    assert status == 0 and version.startswith("unplug"), version + complaints
    assert list(laptop.clone.glob(".venv/Lib/site-packages/ctranslate2/*.dll")), "no Windows wheels were installed"
    assert (again := laptop.run("--version")) == (0, version, ""), again
    status, _, complaints = laptop.run("memory", "--typed", "--words", "no such é李.txt")
    assert status == 2 and "no such é李.txt" in complaints, (status, complaints)
    return "play.cmd builds .venv once, and passes on arguments and the exit status"


def typed(laptop: Laptop) -> str:
    with Game(laptop, *memory(laptop)) as game:
        read = _recall(game, 2) + _recall(game, 4)
        assert set(read) <= set(_ACCENTED), read
        game.answer("yesno", "no")
        assert (scores := game.until("game_over")["scores"]) == {"Zoë": 4, "Łukasz": 16}, scores
        assert game.process.wait() == 0
    assert list(laptop.home.glob("games/*-memory.jsonl")), "nothing was saved in the user's folder"
    return "Zoë and Łukasz play Memory to the end, from a file with accents in its path and words"


def pipes(laptop: Laptop) -> str:
    status, output, complaints = laptop.run(*couples(laptop), lines="ready\r\nshow Łukasz's hand\r\n")
    assert (status, complaints) == (0, ""), (status, complaints)
    assert "> show Łukasz's hand" in output and "Zoë" in output, output
    assert "no private screen" in output and "needle" not in output, output
    return "plain lines keep accented names both ways, and hold no hand"


def resume(laptop: Laptop) -> str:
    with Game(laptop, *memory(laptop)) as game:
        _recall(game, 2)
        game.answer("bid", "3")
        game.until("words")
        game.kill()
    with Game(laptop, "resume", "--typed") as game:
        assert (scores := game.until("scores")["scores"]) == {"Zoë": 4, "Łukasz": 0}, scores
        if (asked := game.until("listening"))["expect"] == "bid":
            game.type("3")
            asked = game.until("listening")
        assert asked["player"] == "Łukasz", asked
        for word in game.last("words")["words"]:
            game.type(word)
        assert (scores := game.until("scores")["scores"]) == {"Zoë": 4, "Łukasz": 9}, scores
    return "a game killed in the middle of a turn goes on with its scores"


def two_copies(laptop: Laptop) -> str:
    with Game(laptop, *memory(laptop)) as game:
        game.until("listening")
        status, _, complaints = laptop.run("resume", "--typed")
        assert status == 1 and "already running" in complaints, (status, complaints)
        game.type("2")
        assert game.until("bid_taken")["count"] == 2
    return "the second is turned away, and the first plays on"


def phones(laptop: Laptop) -> str:
    with Game(laptop, *couples(laptop), "--phones", "--address", "127.0.0.1") as game:
        invitation = game.until("phones")
        site = f"http://{urlsplit(invitation['url']).netloc}"
        assert urlsplit(site).hostname == "127.0.0.1", site
        with requests.Session() as browser:
            browser.trust_env = False
            for path, kind in (("/", "text/html"), ("/games/couples/phone.js", "text/javascript")):
                page = browser.get(site + path, timeout=_REPLY_SECONDS)
                assert page.ok and page.headers["content-type"].startswith(kind), (path, page.headers)
        with connect(f"ws{site[4:]}/socket", additional_headers={"Origin": site}, proxy=None) as phone:
            phone.send(json.dumps({"type": "hello", "page": "phone", "code": invitation["code"], "token": ""}))
            phone.send(json.dumps({"type": "sit", "name": "Łukasz"}))
            assert game.until("listening")["expect"] == "ready"
            view = _view_when_asked(phone, "ready")
            assert len(view["seat"]["hand"]) == 2, view["seat"]
            phone.send(json.dumps({"type": "answer", "prompt": view["scene"]["prompt"]["id"], "text": "ready"}))
            assert game.until("listening")["expect"] == "ask", game.events[-3:]
    return "a phone loads its page, takes a seat, gets its hand and answers"


def _recall(game: Game, count: int) -> list[str]:
    game.answer("bid", str(count))
    words: list[str] = game.until("words")["words"]
    for word in words:
        game.answer("recall", word)
    return words


def _view_when_asked(phone: ClientConnection, expect: str) -> dict[str, Any]:
    while True:
        view: dict[str, Any] = json.loads(phone.recv(_REPLY_SECONDS))
        if "seat" in view and (view["scene"]["prompt"] or {}).get("expect") == expect:
            return view


CHECKS = (launch, typed, pipes, resume, two_copies, phones)
