import json

import pytest

from host.games.memory import setup
from host.games.memory.word_bank import word_bank
from host.subcommands.arguments import parse
from tests.host.table import play


def started(folder, *files):
    for number, text in enumerate(files):
        (folder / f"{number}.txt").write_text(text)
    flags = " ".join(f"--words {folder}/{number}.txt" for number in range(len(files)))
    return play(f"memory --players Ann,Bob {flags}", lambda table: iter(())), flags


@pytest.mark.parametrize(
    ("files", "told"),
    [
        (["walrus\nladder\n"], "I read 2 words from the file."),
        (["Name,Word\nIda,walrus\nTom,ladder\n"], "I read 2 words from column Word."),
        (["Name,A word such as walrus\nIda,walrus\n"], "I read 1 word from column B."),
        (["Ida,Tom\nwalrus,ladder\n"], "I read 2 words from columns A and B. I left out line 1 as a heading."),
        (["Ida\n\nwalrus\nladder\n"], "I left out line 1 as a heading."),
        (["oak\nelm\nfir\nyew\nwalrus, ladder\n"], "I split line 5 at the commas."),
        (["walrus\n", '{"Ida": ["ladder"]}'], "I read 1 word from file 1. I read 1 word from file 2."),
    ],
)
def test_the_host_says_what_it_read_and_never_an_entry(tmp_path, files, told):
    said = started(tmp_path, *files)[0].said
    assert told in said
    assert not [secret for secret in ("walrus", "ladder", "Ida") if secret in said]


def test_the_bank_does_not_repeat_a_word_that_was_written_with_a_picture_or_a_note(tmp_path):
    table, flags = started(tmp_path, "basket (wicker)\n")
    options = setup.read_flags(parse(f"memory {flags}".split())) | {"seed": 1}
    assert "basket" in word_bank()
    assert "basket" not in setup.set_up(table.context, options, chatty=False)["bank"]


def test_setting_up_again_loses_no_words(tmp_path):
    table, flags = started(tmp_path, "walrus\nladder\n")
    options = json.loads(json.dumps(setup.read_flags(parse(f"memory {flags}".split())))) | {"seed": 1}
    assert [setup.set_up(table.context, options, chatty=False)["own_words"] for _ in "12"] == [["walrus", "ladder"]] * 2


def test_the_table_may_change_during_the_writing(tmp_path, monkeypatch):
    context = started(tmp_path)[0].context

    def gather(context, game, rows, columns, stock, occasion, unless):
        before = list(stock("Bob"))
        context.roster.remove("Ann")
        for name in ("Cy", "Dee", "Ed"):
            context.roster.add(name)
        assert stock("Bob") == before and not set(before) & set(stock("Cy"))
        return {"Ann": (("walrus",),), "Cy": (("ladder",),)}

    monkeypatch.setattr(setup, "gather_writing", gather)
    game = setup.set_up(context, setup.read_flags(parse(["memory", "--write"])) | {"seed": 1}, chatty=False)
    assert (sorted(game["own_words"]), game["rounds"]) == (["ladder", "walrus"], 4)
