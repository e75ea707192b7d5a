"""Writes down what a release does, in a folder that the tests here hold every later commit to.

python -m tests.released.record COMMIT
"""

import ast
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.released import games

HERE = Path(__file__).parent
PACKAGES = ("engine", "voice", "models", "host", "bench")
# Some tests hold a whole program in a string.
IMPORT_IN_A_STRING = re.compile(r"from [\w.]+ import (?:\*|\w+(?:, \w+)*)")
# Docs import nothing, so what they name is listed here.
NAMED_BY_DOCS = {
    "91afcf4": """
        engine.game.Game.apply engine.game.Game.view engine.refusal.Refused engine.table.Move host.board.Board
        host.board.Scene host.board.Secrets host.dialogue.Dialogue host.floor.Floor host.inbox.Inbox host.inbox.Message
        host.journal.FORMAT host.journal.Journal host.question.Interrupted host.question.Question host.question.Reply
        host.stage.Stage.hear host.web.hub.Hub.view voice.expectation.Utterance voice.hearing.Hearing.feed
        voice.recognizer.Recognizer voice.recognizers.RECOGNIZERS voice.room.Room
    """
}


def imported(tree):
    """Each local name that an import of ours binds, with its full name."""
    strings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    embedded = [ast.parse(line).body[0] for text in strings for line in IMPORT_IN_A_STRING.findall(text)]
    names = {}
    for node in (*ast.walk(tree), *embedded):
        if isinstance(node, ast.Import):
            names |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
    return {local: full.removesuffix(".*") for local, full in names.items() if full.split(".")[0] in PACKAGES}


def names_used(checkout):
    """Each name that the tests and benches use, with the shapes of their calls: "2 seed" is f(a, b, seed=c)."""
    used = defaultdict(set)
    for path in (*checkout.glob("tests/**/*.py"), *checkout.glob("bench/*.py")):
        tree = ast.parse(path.read_bytes())
        names = imported(tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and (owner := names.get(ast.unparse(node.value))):
                names[ast.unparse(node)] = f"{owner}.{node.attr}"
        used.update({name: used[name] for name in names.values()})
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and (name := names.get(ast.unparse(node.func))):
                positions = sum(not isinstance(argument, ast.Starred) for argument in node.args)
                used[name].add(" ".join([str(positions), *sorted(each.arg for each in node.keywords if each.arg)]))
    return used


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def record(commit, checkout):
    folder = HERE / "releases" / commit
    folder.mkdir(parents=True, exist_ok=True)
    used = dict.fromkeys(NAMED_BY_DOCS[commit].split(), ()) | names_used(checkout)
    write_lines(folder / "names.txt", (", ".join([name, *sorted(used[name])]) for name in sorted(used)))
    for game in games.GAMES:
        events, journal = games.play(checkout, game)
        write_lines(folder / f"{game}.events.jsonl", map(json.dumps, games.without_talk(events)))
        write_lines(folder / f"{game}.keys.txt", sorted(games.shapes(events)))
        (folder / f"{game}.journal.jsonl").write_bytes(journal)
    for game in ("memory", "dealt"):
        events, messages = games.first_question_on_a_phone(checkout, game)
        write_lines(folder / f"{game}.phone.txt", sorted(games.shapes([*events, *messages])))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        archive = subprocess.run(["git", "archive", sys.argv[1]], cwd=HERE.parents[1], check=True, capture_output=True)
        subprocess.run(["tar", "-x", "-C", scratch], input=archive.stdout, check=True)
        record(sys.argv[1], Path(scratch))
