"""Gets the pinned `pyodide` npm package: from a file, the user's cache or their registry."""

import base64
import hashlib
import io
import ssl
import tarfile
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import HTTPException, InvalidURL
from pathlib import Path
from urllib.error import HTTPError

import platformdirs

from yaniv._site import SiteError, npmrc
from yaniv._site.client import Files
from yaniv._site.folder import write_whole

VERSION = "314.0.8"
# As `npm view pyodide@VERSION dist.integrity` gives it.
INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46"
    "AdnGo0oq7YHSVUpHsoarLQ=="
)
TARBALL = f"pyodide-{VERSION}.tgz"
LARGEST = 20_000_000  # three times the package
SILENCE_SECONDS = 30

_NEEDED = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_OTHER_WAY = f"Or get it with `npm pack pyodide@{VERSION}`, and pass `--pyodide {TARBALL}`."


def pyodide_files(tarball: str | None, tell: Callable[[str], object]) -> Files:
    """`tell` hears of a download before it begins."""
    package = _from_registry(tell) if tarball is None else _from_file(Path(tarball))
    found = {}
    with tarfile.open(fileobj=io.BytesIO(package), mode="r|gz") as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in _NEEDED and (file := archive.extractfile(member)):
                found[name] = file.read()
    return found


def cached_tarball() -> Path:
    return platformdirs.user_cache_path("yaniv", appauthor=False) / TARBALL


def _is_pinned(package: bytes) -> bool:
    return f"sha512-{base64.b64encode(hashlib.sha512(package).digest()).decode()}" == INTEGRITY


def _from_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            package = file.read(LARGEST)
    except OSError as error:
        raise SiteError(f"Can't read {path}: {error.strerror}.") from None
    if not _is_pinned(package):
        raise SiteError(
            f"{path} is not the npm package pyodide {VERSION}: its hash differs. "
            f"`npm pack pyodide@{VERSION}` gets the right file."
        )
    return package


def _from_registry(tell: Callable[[str], object]) -> bytes:
    with suppress(SiteError):  # missing or damaged
        return _from_file(cached_tarball())
    config = npmrc.settings()
    registry, authorization = npmrc.registry(config)
    tell(f"Downloading pyodide {VERSION} from {registry}")
    request = urllib.request.Request(f"{registry}pyodide/-/{TARBALL}")
    if authorization:  # never passed on to a host that the registry redirects to
        request.add_unredirected_header("Authorization", authorization)
    try:
        with _opener(config, registry).open(request, timeout=SILENCE_SECONDS) as response:
            package: bytes = response.read(LARGEST)
    except (OSError, HTTPException, ValueError) as error:
        raise SiteError(
            f"Can't get pyodide {VERSION} from {registry}: {_cause(error)}. {_OTHER_WAY}"
        ) from None
    if not _is_pinned(package):
        raise SiteError(
            f"What {registry} sent is not pyodide {VERSION}: its hash differs. "
            f"It may have been cut short, so try again. {_OTHER_WAY}"
        )
    with suppress(OSError):  # the cache only saves time
        write_whole(cached_tarball(), package)
    return package


def _opener(config: Mapping[str, str], registry: str) -> urllib.request.OpenerDirector:
    context = ssl.create_default_context()
    if cafile := npmrc.optional(config, "cafile"):
        try:
            context.load_verify_locations(Path(cafile).expanduser())
        except (OSError, RuntimeError):  # the second, for a home folder that is not there
            raise SiteError(f"npm's `cafile`, {cafile}, is not a file of certificates") from None
    proxies = npmrc.proxies(config, registry)
    return urllib.request.build_opener(
        urllib.request.ProxyHandler(proxies), urllib.request.HTTPSHandler(context=context)
    )


def _cause(error: Exception) -> str:
    if isinstance(error, SiteError):
        return str(error)
    if isinstance(error, HTTPError):
        error.close()
        advice = ". Check its credentials in .npmrc" if error.code in (401, 403) else ""
        return f"it answered {error.code}{advice}"
    reason = getattr(error, "reason", error)
    if isinstance(reason, ssl.SSLCertVerificationError):
        return "its certificate is not trusted. Name its authority in npm's `cafile`"
    if isinstance(error, ValueError | InvalidURL):  # whose words may quote a password
        return "its address, or the proxy's, can't be used. Check npm's settings"
    return f"{getattr(reason, 'strerror', None) or reason}. Check the network"
