"""The browser client's files, compressed once and kept in memory."""

import gzip
import hashlib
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


class _File:
    def __init__(self, content: bytes, media_type: str) -> None:
        self._plain, self._gzipped = content, gzip.compress(content, mtime=0)
        self._headers = {
            "Content-Type": media_type,
            "ETag": f'W/"{hashlib.sha256(content).hexdigest()[:20]}"',
            "Cache-Control": "no-cache",  # always revalidated, so an upgrade never mixes versions
            "Vary": "Accept-Encoding",
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }

    async def respond(self, request: Request) -> Response:
        if self._headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(None, 304, self._headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._gzipped, 200, self._headers | {"Content-Encoding": "gzip"})
        return Response(self._plain, 200, self._headers)


def site_routes() -> Iterator[Route]:
    package = files("yaniv")
    found = dict((*_walk(package / "web", ""), *_walk(package / "locales", "locales/")))
    served = {path: file.read_bytes() for path, file in found.items() if _type_of(path)}
    page = _with_preloads(
        served.pop("index.html"), [path for path in served if path.endswith(".js")]
    )
    served["options.json"] = to_text(catalogue()).encode()
    yield Route("/", _File(page, _TYPES["html"]).respond)
    for path, content in served.items():
        yield Route(f"/{path}", _File(content, _type_of(path)).respond)


def _type_of(path: str) -> str:
    return _TYPES.get(path.rpartition(".")[2], "")


def _with_preloads(page: bytes, modules: list[str]) -> bytes:
    """Names every module up front, which saves a slow phone a round trip per level of imports."""
    links = "".join(f'<link rel="modulepreload" href="{path}">' for path in sorted(modules))
    return page.replace(b"<!-- preload -->", links.encode())


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry
