"""Downloads that show progress, carry on where they were cut, and are checked."""

import os
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import requests
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn, TransferSpeedColumn

from models import NotFetched
from models.store import sha256

ATTEMPTS = 3
TIMEOUT_SECONDS = (15, 120)  # to connect, and between two pieces
PIECE_BYTES = 1 << 16
WORTH_A_BAR_BYTES = 5_000_000


class _Damaged(Exception):
    """Worth another try from the same source."""


class _Unavailable(Exception):
    """Not worth another try from the same source."""


def hub_url(repository: str, path: str, revision: str = "main") -> str:
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{hub.rstrip('/')}/{repository}/resolve/{revision}/{path}"


def download(urls: Sequence[str], target: Path, digest: str | None, title: str) -> Path:
    """Saves the file from the first of `urls` that gives it whole, with this SHA-256 if one is known."""
    if target.exists() and digest and sha256(target) == digest:
        return target
    partial = target.with_name(f"{target.name}.part")
    if not digest:
        partial.unlink(missing_ok=True)  # nothing could show that an earlier run's half belongs to this file
    causes = {}
    for url in urls:
        host = urlsplit(url).netloc
        for _ in range(ATTEMPTS):
            try:
                _transfer(url, partial, title)
                if digest and sha256(partial) != digest:
                    partial.unlink()
                    raise _Damaged("sent a file with the wrong checksum")
                return partial.replace(target)
            except (_Damaged, _Unavailable) as cause:
                causes[url] = f"{host} {cause}"
                if isinstance(cause, _Unavailable):
                    break
    raise NotFetched(title, "; ".join(causes.values()))


def _transfer(url: str, partial: Path, title: str) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    try:
        response = requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
    except requests.exceptions.SSLError as error:
        raise _Unavailable("has a certificate that is not trusted (is there a Wi-Fi sign-in page?)") from error
    except requests.RequestException as error:
        raise _Unavailable("cannot be reached") from error
    with response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            partial.unlink(missing_ok=True)
            raise _Damaged("could not carry on the download")
        if not response.ok:
            failure = _Damaged if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR else _Unavailable
            raise failure(f"does not offer it (HTTP {response.status_code})")
        _save(response, partial, have if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0, title)


def _save(response: requests.Response, partial: Path, have: int, title: str) -> None:
    length = response.headers.get("Content-Length", "")
    total = have + int(length) if length.isdigit() else None
    console = Console(stderr=True, markup=False, highlight=False)
    large = total is None or total >= WORTH_A_BAR_BYTES
    if large and not console.is_terminal:
        console.print(f"Fetching {title}" + (f" ({total / 1e6:.0f} MB)" if total else ""))
    progress = Progress(
        TextColumn("Fetching {task.description}", markup=False),
        BarColumn(),
        DownloadColumn(),
        TransferSpeedColumn(),
        TimeRemainingColumn(),
        console=console,
        redirect_stdout=False,
        disable=not (large and console.is_terminal),
    )
    with progress, partial.open("ab" if have else "wb") as file:
        task = progress.add_task(title, total=total, completed=have)
        try:
            for piece in response.iter_content(PIECE_BYTES):
                file.write(piece)
                progress.advance(task, len(piece))
        except requests.RequestException as error:
            raise _Damaged("cut the download short") from error
