"""From a path to sheets, or a refusal that names the kind of file and how to save it instead."""

import io
import re
import zipfile
from pathlib import Path

from host.decoding import decoded
from host.games.files.delimited import sheet_of_text
from host.games.files.json_lists import sheets_of_json
from host.games.files.sheet import Sheet, refusal
from host.players.clean_text import MAX_FILE_BYTES

MAX_UNZIPPED_BYTES = 10 * MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_BINARY = re.compile(r"[\x00-\x06\x10-\x19]")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml|table)\b", re.IGNORECASE)
_CURE = "Save or export it as plain text, CSV (UTF-8) or .xlsx."
_NUMBERS = "This is a Numbers or Pages document. Choose File > Export To, and then CSV or Plain Text."
_BY_SIGNATURE = {
    b"\xd0\xcf\x11\xe0": (
        "This is an old Office spreadsheet or document (.xls, .doc), or one with a password. "
        "Save it as .xlsx, CSV or plain text, with no password."
    ),
    b"%PDF-": "This is a PDF. Copy its list into a plain text file.",
    b"{\\rtf": "This is a formatted document (.rtf). Save it as plain text: in TextEdit, Format > Make Plain Text.",
}
_BY_ZIPPED_PART = {
    "word/": "This is a Word document. Choose File > Save As, and then Plain Text (.txt).",
    "content.xml": "This is an OpenDocument spreadsheet or text (.ods, .odt). Save it as .xlsx, CSV or plain text.",
    "Index": _NUMBERS,
}


def read_sheets(path: Path) -> list[Sheet]:
    """By what the file holds, whatever it is called."""
    data = _read(path)
    if data.startswith(_ZIP):
        _refuse_all_but_a_workbook(path, data)
        from host.games.files.workbook import sheets_of_workbook  # its library is slow to import

        return sheets_of_workbook(path, data)
    lines = _lines(path, data)
    sheets = sheets_of_json(path, "\n".join(lines))
    return [sheet_of_text(path, lines)] if sheets is None else sheets


def read_lines(path: Path) -> list[str]:
    return _lines(path, _read(path))


def _lines(path: Path, data: bytes) -> list[str]:
    text = decoded(data)
    if text is None or _BINARY.search(text):
        raise refusal(path, f"This is not a text file, or its encoding is unknown. {_CURE}")
    if _MARKUP.match(text):
        raise refusal(path, f"This is a web page or XML. {_CURE}")
    return ["" if line.startswith("```") else line for line in text.splitlines()]  # copied from a chat


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            is_package = path.suffix in (".numbers", ".pages")
            raise refusal(path, _NUMBERS if is_package else "This is a folder. Name a text, CSV or .xlsx file.")
        with path.open("rb") as file:
            data = file.read(MAX_UNZIPPED_BYTES + 1)
    except FileNotFoundError as error:
        raise refusal(path, "There is no such file. Check its name and folder.") from error
    except OSError as error:
        raise refusal(path, f"It cannot be read ({error.strerror}). Check its name and permissions.") from error
    for signature, cause in _BY_SIGNATURE.items():
        if data.startswith(signature):
            raise refusal(path, cause)
    limit = MAX_UNZIPPED_BYTES if data.startswith(_ZIP) else MAX_FILE_BYTES
    if len(data) > limit:
        raise refusal(path, f"It is larger than the limit of {limit / 1e6:g} MB. Use a shorter list.")
    return data


def _refuse_all_but_a_workbook(path: Path, data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise refusal(path, f"This spreadsheet or archive is damaged, or only partly copied. {_CURE}") from error
    names = [part.filename for part in parts]
    for start, cause in _BY_ZIPPED_PART.items():
        if any(name.startswith(start) for name in names):
            raise refusal(path, cause)
    if not any(name.startswith("xl/") for name in names):
        raise refusal(path, "This is a zip archive. Unzip it, and name the list that is inside.")
    # zipfile never gives more of a part than the size that it declares.
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
        limit = f"{MAX_UNZIPPED_BYTES / 1e6:g} MB"
        raise refusal(path, f"It unzips to more than the limit of {limit}. Copy the list into a new workbook.")
