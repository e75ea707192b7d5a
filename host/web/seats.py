"""The game's code, and which phone holds which seat. Kept in a file, so that phones come back after a resume."""

import hashlib
import json
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from host.errors import BadInput
from host.players.roster import Roster
from host.saving.private_file import write_privately

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words
CODE_LENGTH = 6
_VERSION = 1


def key_of(token: str) -> str:
    """What is kept of a token. It cannot be used to take the seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Seats:
    def __init__(self, roster: Roster, file: Path, resume: bool, save_table: Callable[[], None] = lambda: None) -> None:
        """`save_table` saves the roster, which a phone may have changed along with its seat."""
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.port: int | None = None
        self.trouble = ""
        """Why the old seats are not back."""
        self._origin = ""
        self._keys: dict[str, str] = {}
        """By name. Replaced whole, so a reader needs no lock."""
        self._self_named: set[str] = set()
        """The seated phones that brought their own name to the table."""
        self._ever_playing: set[str] = set()
        self._unnamed: set[str] = set()
        """Seats that were taken since the host last named them."""
        self._roster = roster
        self._file = file
        self._save_table = save_table
        self._lock = threading.RLock()
        if resume:
            self._load()

    @property
    def taken(self) -> frozenset[str]:
        return frozenset(self._keys).intersection(self._roster.names)

    def opens(self, code: str) -> bool:
        typed = re.sub("[^A-Z0-9]", "", code.upper())
        return secrets.compare_digest(typed, self.code)

    def holder(self, key: str | None) -> str | None:
        """The name that a key was given for, whether or not that player is at the table yet."""
        return next((name for name, held in self._keys.items() if held == key), None)

    def take(self, name: str, *, self_named: bool = False) -> str:
        """Give a free seat to a phone, and return its token."""
        with self._lock:
            if name not in self._roster.names:
                raise BadInput("That name is no longer at the table. Pick another.")
            if name in self._keys:
                raise BadInput(
                    f"{name} already has a phone. If that is your seat, say “game master, new phone for {name}”. "
                    "If you share the name, join with a nickname."
                )
            token = secrets.token_urlsafe(24)
            self._keys = {**self._keys, name: key_of(token)}
            self._ever_playing.add(name)
            self._unnamed.add(name)
            self._self_named |= {name} if self_named else set()
            self.save()
        return token

    def newly_taken(self) -> set[str]:
        """Each is reported once for every time that it is taken."""
        with self._lock:
            new, self._unnamed = self._unnamed, set()
        return new

    def release(self, *names: str) -> None:
        with self._lock:
            if not self._keys.keys().isdisjoint(names):
                self._keys = {name: key for name, key in self._keys.items() if name not in names}
                self._self_named.difference_update(names)
                self.save()

    def release_all(self) -> None:
        self.release(*self._keys)

    def is_self_named(self, name: str) -> bool:
        return name in self._self_named

    def release_leavers(self) -> None:
        """A name that has yet to appear keeps its seat: a resumed game may still be seating its players."""
        with self._lock:
            playing = self._roster.names
            self._ever_playing.update(playing)
            self.release(*self._ever_playing.difference(playing))

    def invite(self, host: str, port: int) -> None:
        with self._lock:
            origin = f"{host}:{port}"
            if origin != self._origin:
                # A browser keeps its token for one address, so no phone could come back to these seats.
                if self._keys:
                    self.trouble = "This laptop has a new address, so the phones cannot find it."
                self._origin, self._keys, self._self_named = origin, {}, set()
            self.port = port
            self.save()

    def save(self, port: int | None = None) -> None:
        """`port` is kept if there is none yet. If the disk refuses, phones take their seats again after a resume."""
        self._save_table()
        with self._lock, suppress(OSError):
            self.port = self.port or port
            state = {
                "version": _VERSION,
                "code": self.code,
                "port": self.port,
                "origin": self._origin,
                "seats": self._keys,
                "self_named": sorted(self._self_named),
            }
            write_privately(self._file, json.dumps(state))

    def _load(self) -> None:
        """A missing, damaged or newer file means a new code and free seats."""
        state, fault = {}, "damaged"
        try:
            state = json.loads(self._file.read_bytes())
        except (OSError, ValueError, RecursionError) as error:
            fault = "missing" if isinstance(error, FileNotFoundError) else fault
        match state:
            case {"version": version, "code": str(code), "port": int(port), "origin": str(origin), "seats": dict(keys)}:
                whole = re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) and 0 < port <= 65535
                named = state.get("self_named", [])
                if (
                    version == _VERSION
                    and whole
                    and isinstance(named, list)
                    and all(isinstance(key, str) for key in keys.values())
                ):
                    self.code, self.port, self._origin, self._keys = code, port, origin, keys
                    self._unnamed, self._self_named = set(keys), {name for name in keys if name in named}
                    return
        self.trouble = f"The file of the phones' seats, {self._file}, is {fault}."
