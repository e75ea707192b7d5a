"""Fixed games, piped into the real command of a checkout: this one, or a release's."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from websockets.sync.client import connect

SCRIPTS = Path(__file__).with_name("scripts")
# The files fill the hat and the deck, so these games do not depend on the built-in words and couples.
GAMES = {
    "memory": "memory --players Ann,Bob,Cy --words words.txt --rounds 3 --distraction 0.01 --seed 5",
    "paper": "couples --players Ann,Bob,Cy,Dianne --seed 5",
    "dealt": "couples --players Alice,Robert,Dianne,Michael --couples couples.csv --seed 3",
}
SHARING = "--phones --screen --address 127.0.0.1 --port 0"
TALK = ("say", "heard", "listening")
"""The host's wording may change from release to release."""
PATIENCE_SECONDS = 60
BREAK = b"[resume]\n"
"""Where a script's input ends, and the rest goes to `unplug resume`."""


def start(checkout, home, arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "host.cli", *arguments.split(), "--typed", "--json"],
        cwd=SCRIPTS,
        env=os.environ | {"UNPLUG_HOME": str(home), "PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def pipe(checkout, home, arguments, lines):
    with start(checkout, home, arguments) as process:
        try:
            output, _ = process.communicate(lines, PATIENCE_SECONDS)
        finally:
            process.kill()
    assert process.returncode == 0
    return json_lines(output)


def play(checkout, game):
    """The game's JSON lines, and its journal."""
    with tempfile.TemporaryDirectory() as home:
        first, *later = (SCRIPTS / f"{game}.txt").read_bytes().split(BREAK)
        events = pipe(checkout, home, GAMES[game], first)
        for lines in later:
            events += pipe(checkout, home, "resume", lines)
        [journal] = Path(home).glob("games/*.jsonl")
        return events, journal.read_bytes()


def without_talk(events):
    return [event for event in events if event["type"] not in TALK]


def first_question_on_a_phone(checkout, game):
    """The JSON lines up to the first question, and what a phone is sent as it takes the first seat."""
    with tempfile.TemporaryDirectory() as home, start(checkout, home, f"{GAMES[game]} {SHARING}") as process:
        try:
            events = []
            while not events or events[-1]["type"] != "listening":
                events.append(json.loads(process.stdout.readline()))
            url = urlsplit(next(event["url"] for event in events if event["type"] == "phones"))
            with connect(f"ws://{url.netloc}/socket", origin=f"http://{url.netloc}", proxy=None) as socket:
                socket.send(json.dumps({"type": "hello", "page": "phone", "code": url.fragment, "token": ""}))
                messages = [json.loads(socket.recv(PATIENCE_SECONDS))]
                socket.send(json.dumps({"type": "sit", "name": messages[0]["players"][0]["name"]}))
                while "seat" not in messages[-1]:
                    messages.append(json.loads(socket.recv(PATIENCE_SECONDS)))
        finally:
            process.kill()
    return events, messages


def shapes(messages):
    """Every key of every message, as `type.key.inner: kind`. Objects keyed by player are not opened."""
    return {shape for message in messages for shape in _shapes(message["type"], message)}


def _shapes(path, value):
    yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, list):
        for each in value:
            yield from _shapes(f"{path}[]", each)
    elif isinstance(value, dict):
        for key in filter(str.islower, value):
            yield from _shapes(f"{path}.{key}", value[key])
