"""What is wrong with a row. It is checked against its author's own rows alone, so no complaint tells of another's."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from host.errors import BadInput
from host.players.clean_text import clean_entry
from host.players.sheets import Rows, Sheet, is_written
from voice.phonetics import same_word


class RowChecker:
    def __init__(self, can_hear: Callable[[str], bool], earlier: Sequence[Sequence[str]] = ()) -> None:
        self._can_hear = can_hear
        self._earlier = [entry for row in earlier for entry in row if entry.strip()]

    def problem(self, row: Sequence[str]) -> str | None:
        """None for a blank row or a good one, which later rows may then not repeat."""
        if not is_written(row):
            return None
        if not all(entry.strip() for entry in row):
            return "This needs both halves." if len(row) == 2 else f"This needs all {len(row)} parts."
        entries: list[str] = []
        for raw in row:
            try:
                entry = clean_entry(raw)
            except BadInput as refusal:
                return str(refusal)
            if not self._can_hear(entry):
                return f"This recogniser cannot hear “{entry}”. Choose something else."
            if twin := next((other for other in (*self._earlier, *entries) if same_word(entry, other)), None):
                return f"“{entry}” sounds the same as your “{twin}”. Choose something else."
            entries.append(entry)
        self._earlier.extend(entries)
        return None

    def takes(self, row: Sequence[str]) -> bool:
        return is_written(row) and self.problem(row) is None

    def good_rows(self, sheet: Sheet) -> Rows:
        """Where a change was left half made, the row that was handed in stands."""
        drafted = [row if self.takes(row) else () for row in sheet.draft or ()]
        pairs = zip_longest(drafted, sheet.handed_in or (), fillvalue=())
        rows = [new or old for new, old in pairs if new or self.takes(old)]
        return tuple(tuple(map(clean_entry, row)) for row in (*rows, *filter(self.takes, sheet.typed)))
