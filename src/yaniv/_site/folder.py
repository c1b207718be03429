"""Writes the site into a folder, touching no file that an export did not write."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from yaniv._site import SiteError
from yaniv._site.client import Files

FORMAT = 1
LIST = "yaniv-site.json"

# These name all the rest, so a host that is serving the folder meanwhile gets them last.
_LAST = ("sw.js", "index.html")
_INSIDE = re.compile(r"[\w-][\w.-]*(/[\w-][\w.-]*)*", re.ASCII)


def write_site(folder: Path, site: Files) -> None:
    """The export before this one stays too, for visitors whose caches still hold its page."""
    try:
        current, previous = _listed(folder)
        ours = {*current, *previous}
        for name in {*site, *ours}:
            _check_way(folder, name, is_ours=name in ours)
        kept = set(previous) if set(current) == set(site) else set(current) - set(site)
        # Listed first, so that an export that is cut short can be run again.
        _write_list(folder, current, sorted({*previous, *site} - set(current)))
        for name in sorted(site, key=lambda name: name in _LAST):
            write_whole(folder / name, site[name])
        for name in ours - kept - set(site):
            _remove(folder, name)
        _write_list(folder, sorted(site), sorted(kept))
    except SiteError:
        raise
    except OSError as error:
        raise SiteError(f"Can't write the site to {folder}: {error.strerror}.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Nobody ever reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _listed(folder: Path) -> tuple[list[str], list[str]]:
    try:
        listed = json.loads((folder / LIST).read_bytes())
        current, previous = listed["files"], listed["previous"]
        if listed["format"] == FORMAT and all(map(_INSIDE.fullmatch, current + previous)):
            return list(current), list(previous)
    except FileNotFoundError:
        return [], []
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise SiteError(
        f"{folder / LIST} is damaged, or was written by a newer Yaniv. Export to an empty folder."
    )


def _write_list(folder: Path, current: list[str], previous: list[str]) -> None:
    listed = {"format": FORMAT, "files": current, "previous": previous}
    write_whole(folder / LIST, json.dumps(listed, indent=1).encode())


def _check_way(folder: Path, name: str, *, is_ours: bool) -> None:
    path = folder / name
    parents = (folder / parent for parent in Path(name).parents[:-1])
    obstacles = [parent for parent in parents if parent.is_symlink() or parent.is_file()]
    if path.is_dir() or (os.path.lexists(path) and not is_ours):
        obstacles.append(path)
    if obstacles:
        raise SiteError(
            f"{obstacles[0]} is in the way, and is not from an earlier export. Nothing was "
            f"written. Export to a folder of its own, such as {folder / 'yaniv'}."
        )


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # stops at the first that is not empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
