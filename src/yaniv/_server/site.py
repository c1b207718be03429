"""The browser client's files, compressed once and kept in memory."""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from yaniv._server.messages import to_text
from yaniv._table.catalogue import catalogue

# Spelled out, since on some systems `mimetypes` calls JavaScript plain text.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; object-src 'none'"
)
_COMMENT_OR_INDENT = re.compile(
    rb"^ */\*(?:(?!\*/).)*\*/\r?\n|^ *// [^\n]*\n|^ +", re.MULTILINE | re.DOTALL
)
_INLINE_TYPE = re.compile(rb"/\*\* @(?:type|param) [^*\n]*\*/ ?")
_STYLE = re.compile(rb'<link rel="stylesheet" href="([^"]+)" ?/?>')
_ALL_STYLES = "css/all.css"
_IMPORT = re.compile(rb'from ?"(\.[^"]+)"')


class _File:
    def __init__(self, content: bytes, media_type: str) -> None:
        self._plain, self._gzipped = content, gzip.compress(content, mtime=0)
        self._headers = {
            "Content-Type": media_type,
            "ETag": f'W/"{hashlib.sha256(content).hexdigest()[:16]}"',
            "Cache-Control": "no-cache",  # always revalidated, so an upgrade never mixes versions
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        if media_type in (_TYPES["html"], _TYPES["svg"]):  # the types that can be a page
            self._headers |= {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"}

    async def respond(self, request: Request) -> Response:
        if self._headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(None, 304, self._headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._gzipped, 200, self._headers | {"Content-Encoding": "gzip"})
        return Response(self._plain, 200, self._headers)


def site_routes() -> Iterator[Route]:
    package = files("yaniv")
    found = dict((*_walk(package / "web", ""), *_walk(package / "locales", "locales/")))
    served = {
        path: _trimmed(path, file.read_bytes()) for path, file in found.items() if _type_of(path)
    }
    served["options.json"] = to_text(catalogue()).encode()
    # Naming every module up front saves a slow phone a round trip for each level of imports.
    links = (f'<link rel="modulepreload" href="{path}">' for path in _imports("js/main.js", served))
    page = served.pop("index.html").replace(b"<!-- preload -->", "".join(links).encode())
    # One stylesheet compresses better than many, and needs one request.
    served[_ALL_STYLES] = b"\n".join(served[path.decode()] for path in _STYLE.findall(page))
    page = _STYLE.sub(b"", _STYLE.sub(b"<!-- styles -->", page, count=1))
    page = page.replace(
        b"<!-- styles -->", f'<link rel="stylesheet" href="{_ALL_STYLES}">'.encode()
    )
    yield Route("/", _File(page, _TYPES["html"]).respond)
    for path, content in served.items():
        yield Route(f"/{path}", _File(content, _type_of(path)).respond)


def _type_of(path: str) -> str:
    return _TYPES.get(path.rpartition(".")[2], "")


def _trimmed(path: str, content: bytes) -> bytes:
    """Our own files without what a browser has no use for, which is a fifth of their weight."""
    if path.startswith("locales/"):
        phrases = json.loads(content).items()
        return to_text({key: p for key, p in phrases if not key.startswith("terminal.")}).encode()
    if path.startswith(("js/", "css/")):
        lines = _INLINE_TYPE.sub(b"", _COMMENT_OR_INDENT.sub(b"", content)).splitlines()
        return (b"\n" if path.startswith("js/") else b" ").join(filter(None, lines))
    return content


def _imports(entry: str, served: dict[str, bytes]) -> list[str]:
    """A module and all that it imports statically."""
    found = [entry]
    for module in found:
        for relative in _IMPORT.findall(served[module]):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative.decode()))
            if path not in found:
                found.append(path)
    return found


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry
