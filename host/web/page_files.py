"""Every file that a browser may fetch: the shared pages, and each game's panels. None holds anything of an evening."""

import json
from pathlib import Path

from host.game_folders import FOLDERS

_STATIC = Path(__file__).with_name("static")
# Not from mimetypes: on Windows that asks the registry, which may call a script text/plain.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page_files() -> dict[str, tuple[bytes, str]]:
    """Each file's content and media type, by its path in a URL."""
    contents = _contents(_STATIC, "")
    for game, folder in FOLDERS.items():
        contents |= _contents(folder / "pages", f"games/{game}/")
    for page in ("screen", "phone"):
        scripts = [path for game in FOLDERS if (path := f"games/{game}/{page}.js") in contents]
        styles = [contents.get(f"games/{game}/{name}.css", b"") for game in FOLDERS for name in ("shared", page)]
        contents[f"games/{page}.js"] = _module_that_lists(scripts).encode()
        contents[f"games/{page}.css"] = b"\n".join(styles)
    return {path: (content, _MEDIA_TYPES[Path(path).suffix]) for path, content in contents.items()}


def _contents(folder: Path, prefix: str) -> dict[str, bytes]:
    files = (file for file in folder.rglob("*") if file.suffix in _MEDIA_TYPES and file.is_file())
    return {prefix + file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _module_that_lists(scripts: list[str]) -> str:
    panels = {f"panel{index}": json.dumps(f"/{path}") for index, path in enumerate(scripts)}
    imports = "".join(f"import * as {name} from {url};\n" for name, url in panels.items())
    return f"{imports}export const panels = [{', '.join(panels)}];\n"
