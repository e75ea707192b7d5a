"""Whole evenings with four phones, killed at every step. The guests keep their own record of what was acknowledged.

python -m bench.crashed_evenings [KILLS]
"""

import contextlib
import json
import random
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from bench.process import Unplug
from host.games.memory.word_bank import word_bank
from host.saving.folder import journals

Json = dict[str, Any]
Rows = list[list[str]]

NAMES = ("Ann", "Bob", "Cy", "Dee")
GAMES = ("couples", "memory", "couples")
_MOST_ACTIONS_A_LIFE = 9
_LONGEST_KILL_DELAY_SECONDS = 0.02
_PATIENCE_SECONDS = 60
_ROWS_WRITTEN = 3


@dataclass
class Guest:
    token: str = ""
    assignment: int | None = None
    rows: Rows = field(default_factory=list)
    handed_in: bool = False
    on_its_way: tuple[Rows, bool] | None = None
    """Sent and not acknowledged, so it may or may not have been saved."""


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.view: Json = {}

    def send(self, kind: str, **fields: object) -> None:
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, kind: str) -> Json:
        while True:
            message: Json = json.loads(self.socket.recv(_PATIENCE_SECONDS))
            assert message["type"] not in ("refused", "unseated"), f"a phone was turned out: {message}"
            assert message["type"] != "notice", message
            self.view = message if message["type"] == "view" else self.view
            if message["type"] == kind:
                return message

    def wait(self, condition: Callable[[Json], object]) -> Json:
        while not (self.view and condition(self.view)):
            self.until("view")
        return self.view


class Party:
    def __init__(self, home: Path, chance: random.Random) -> None:
        self.kills: Counter[str] = Counter()
        self._home, self._chance = home, chance
        self._guests = {name: Guest() for name in NAMES}
        self._fresh_words = iter(chance.sample(word_bank(), len(word_bank())))
        self._handed_in: dict[tuple[int, str], Rows] = {}
        self._settled: set[tuple[int, str]] = set()
        """The questions before a game that were answered, with the number of games before it."""
        self._announced: Counter[str] = Counter()
        self._step = "lobby"

    def hold(self, most_kills: int) -> None:
        """Raises AssertionError at the first loss."""
        arguments = ["--phones", "--address", "127.0.0.1", "--rounds", "1", "--distraction", "0"]
        while True:
            actions = self._chance.randrange(_MOST_ACTIONS_A_LIFE) if self.kills.total() < most_kills else -1
            with Unplug([*arguments, "--typed"], {"UNPLUG_HOME": str(self._home)}) as unplug:
                self._live(unplug, actions)
            self._announced.update(event["type"] for event in unplug.events)
            if unplug.last("say")["text"] == "Thanks for playing!":
                return self._check_the_games()
            assert unplug.process.returncode < 0, f"it ended by itself: {unplug.events[-3:]}"
            self.kills[self._step] += 1
            arguments = ["resume"]

    def _live(self, unplug: Unplug, actions: int) -> None:
        url = urlsplit(unplug.until("phones")["url"])
        reader = threading.Thread(target=list, args=(unplug,))
        reader.start()
        with (
            contextlib.ExitStack() as sockets,
            contextlib.suppress(ConnectionClosed, InvalidHandshake, ConnectionError),
        ):

            def page(kind: str, token: str = "") -> Page:
                address, origin = f"ws://{url.netloc}/socket", Origin(f"http://{url.netloc}")
                opened = Page(sockets.enter_context(connect(address, origin=origin, proxy=None, max_queue=None)))
                # A seat must open to its token alone.
                opened.send("hello", page=kind, code="" if token else url.fragment, token=token)
                return opened

            screen = page("screen")
            screen.wait(lambda view: view["scene"]["prompt"])
            phones = {name: page("phone", guest.token) for name, guest in self._guests.items()}
            for name, phone in phones.items():
                self._check_seat(name, phone.wait(bool))
            while True:
                if actions == 0:
                    threading.Timer(self._chance.uniform(0, _LONGEST_KILL_DELAY_SECONDS), unplug.process.kill).start()
                actions -= 1
                self._act(unplug, screen, phones)
        reader.join()

    def _check_seat(self, name: str, view: Json) -> None:
        guest = self._guests[name]
        if not guest.token:
            return
        seat = view["seat"]
        assert seat["name"] == name
        if seat["assignment"] and seat["assignment"]["id"] == guest.assignment:
            kept = _written(seat["sheet"]["rows"]), seat["sheet"]["state"] == "done"
            assert kept in ((guest.rows, guest.handed_in), guest.on_its_way), f"{name} had {guest}, and has {kept}"
            self._acknowledge(name, *kept)
        elif guest.on_its_way and guest.on_its_way[1]:  # it was the last to be handed in
            self._acknowledge(name, *guest.on_its_way)
        else:
            assert guest.handed_in or guest.assignment is None, f"{name}'s draft has gone: {guest}"

    def _act(self, unplug: Unplug, screen: Page, phones: dict[str, Page]) -> None:
        view = screen.view
        scene, prompt, games = view["scene"], view["scene"]["prompt"], len(journals(self._home))
        self._step = _step_of(view)
        assert (games, prompt["question"]) not in self._settled, f"asked again: {prompt['question']}"
        if unseated := [name for name, guest in self._guests.items() if not guest.token]:
            if not self._take_seat(unseated[0], view, phones[unseated[0]], unplug):
                return
        elif view["waiting_for"]:
            name = self._chance.choice(view["waiting_for"])
            if not self._write(name, phones[name]):
                return
        else:
            unplug.type(self._answer(prompt, games))
        screen.wait(lambda view: view["scene"]["prompt"] and view["scene"]["prompt"]["id"] != prompt["id"])
        if scene["status"] == "lobby" and prompt["expect"] in ("yesno", "game"):
            self._settled.add((games, prompt["question"]))

    def _take_seat(self, name: str, view: Json, phone: Page, unplug: Unplug) -> bool:
        """Whether the host's question will change. A token that never arrived takes a new phone."""
        seat = next((player for player in view["players"] if player["name"] == name), None)
        if seat and seat["phone"]:
            unplug.type("yes" if view["scene"]["prompt"]["expect"] == "yesno" else f"game master, new phone for {name}")
            return True
        phone.send("sit" if seat else "join", name=name)
        self._guests[name].token = phone.until("seated")["token"]
        return seat is None

    def _write(self, name: str, phone: Page) -> bool:
        """Whether it was handed in. Dee always leaves a row for the host to fill."""
        guest = self._guests[name]
        seat = phone.wait(lambda view: name in view["waiting_for"] and self._is_current(guest, view["seat"]))["seat"]
        form = seat["assignment"]
        if form["id"] != guest.assignment:
            guest.assignment, guest.rows, guest.handed_in = form["id"], [], False
        whole = len(guest.rows) >= min(form["rows"], _ROWS_WRITTEN) - (name == "Dee")
        rows = guest.rows if whole else [*guest.rows, [next(self._fresh_words) for _ in range(form["columns"])]]
        guest.on_its_way, task = (rows, whole), "hand_in" if whole else "check"
        phone.send(task, assignment=form["id"], rows=rows)
        assert not any(phone.until(task)["problems"])
        self._acknowledge(name, rows, whole)
        return whole

    def _is_current(self, guest: Guest, seat: Json) -> bool:
        return bool(seat["assignment"]) and not (seat["assignment"]["id"] == guest.assignment and guest.handed_in)

    def _acknowledge(self, name: str, rows: Rows, handed_in: bool) -> None:
        guest = self._guests[name]
        guest.rows, guest.handed_in, guest.on_its_way = rows, handed_in, None
        if handed_in and guest.assignment is not None:
            self._handed_in[guest.assignment, name] = rows

    def _answer(self, prompt: Json, games: int) -> str:
        question = prompt["question"].lower()
        match prompt["expect"]:
            case "names":
                return "that's everyone"
            case "game":
                return GAMES[games]
            case "bid":
                return "2"
            case "recall":
                return "I give up"
            case "ask":
                return self._chance.choice(["I pass", "I pass", "game master, end the round"])
            case "pass":
                return "any card"
            case "yesno" if "another game" in question:
                return "yes" if games < len(GAMES) else "no"
            case "yesno":
                return "no" if question in ("another round?", "one more round?", "want a practice turn?") else "yes"
        return "we're ready"

    def _check_the_games(self) -> None:
        games = [list(map(json.loads, path.read_text().splitlines())) for path in journals(self._home)]
        assert [(game[0]["game"], tuple(game[0]["setup"]["players"])) for game in games] == [(g, NAMES) for g in GAMES]
        moves = [entry for game in games for entry in game if "move" in entry]
        dealt = [tuple(couple) for entry in moves if entry["move"] == "Deal" for couple in entry["fields"]["couples"]]
        hat = [word for game in games for word in game[0]["setup"].get("own_words", ())]
        assert len(self._handed_in) == len(GAMES) * len(NAMES), "somebody wrote twice, or never"
        for (_, name), rows in self._handed_in.items():
            assert all((name, *row) in dealt if len(row) == 2 else row[0] in hat for row in rows), f"{name} lost {rows}"
        assert len({couple[1:] for couple in dealt}) == len(dealt), "a couple was dealt twice"
        made = Counter(entry["move"] for entry in moves)
        for event, move in (("verdict", "Judge"), ("struck", "PassTurn"), ("game_over", "Finish")):
            assert self._announced[event] <= made[move], f"a {event} was announced and lost"


def _written(rows: Rows) -> Rows:
    return [row for row in rows if any(row)]


def _step_of(view: Json) -> str:
    scene = view["scene"]
    if view["waiting_for"]:
        return "writing"
    return {"lobby": "lobby", "playing": "play", "over": "between games"}[scene["status"]]


def main(kills: int = 200) -> None:
    chance, done, evenings = random.Random(0), Counter[str](), 0
    while done.total() < kills:
        with tempfile.TemporaryDirectory() as home:
            party = Party(Path(home), chance)
            party.hold(kills - done.total())
        done, evenings = done + party.kills, evenings + 1
    steps = ", ".join(f"{count} in {step}" for step, count in done.items())
    print(f"{done.total()} kills over {evenings} evenings ({steps}): nothing that was acknowledged was lost")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
