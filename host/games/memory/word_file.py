"""Word files: a table's word columns, or else a list."""

from pathlib import Path

from host.games.files.choosing import sheets_with
from host.games.files.opening import read_sheets
from host.games.files.reading import Reading
from host.games.files.sheet import refusal
from host.games.memory.word_table import has_header, lines_of
from host.players.clean_text import MAX_ENTRIES, clean_entry


def read_words(path: Path) -> list[str]:
    """The file's entries in order, each once."""
    return read_word_file(path)[0]


def read_word_file(path: Path) -> tuple[list[str], Reading]:
    words: dict[str, str] = {}
    reading, entries = Reading(), 0
    for sheet in sheets_with("Words", path, read_sheets(path), has_header):
        lines = lines_of(sheet, reading)
        if (entries := entries + sum(len(line.cells) for line in lines)) > MAX_ENTRIES:
            raise refusal(path, f"It has more than the limit of {MAX_ENTRIES:,} entries. Use a shorter list.")
        for line in lines:
            with sheet.at(line.number):
                for word in map(clean_entry, line.cells):
                    words.setdefault(word.casefold(), word)
    if not words:
        raise refusal(path, "It holds no words. Write one on each line.")
    reading.count = len(words)
    return list(words.values()), reading
