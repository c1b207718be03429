"""The user's npm settings, read as npm reads them, though npm need not be installed."""

import base64
import codecs
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from yaniv._site import SiteError

DEFAULT_REGISTRY = "https://registry.npmjs.org/"

_PORTS = {"http": 80, "https": 443}
_PREFIX = "npm_config_"
_VARIABLE = re.compile(r"\$\{([^${}?]+)(\?)?\}")
_QUOTED = re.compile(r"""(["'])(.*)\1\s*(?:[;#].*)?""")


def settings() -> dict[str, str]:
    """The environment outranks the project's file, then the user's, then the machine's."""
    found = {
        _setting_name(name[len(_PREFIX) :]): value
        for name, value in sorted(os.environ.items())
        if name.lower().startswith(_PREFIX) and value
    }
    found = _read(_project_folder() / ".npmrc") | found
    found = _read(Path(found.get("userconfig", "~/.npmrc"))) | found
    machine = _machine_file(found)
    return (_read(machine) if machine else {}) | found


def registry(config: Mapping[str, str]) -> tuple[str, str | None]:
    """Its address, free of any password, and the Authorization header for it."""
    try:
        address = config.get("registry") or DEFAULT_REGISTRY
        url = urlsplit(address)
        is_usable = url.scheme in _PORTS and url.hostname and url.port != 0
    except ValueError:
        is_usable = False
    if not (is_usable and address.isprintable()):
        raise SiteError("npm's `registry` setting is not an http:// or https:// address.")
    # Spelled as `npm login` spells it before a token.
    host = url.netloc.rpartition("@")[2].lower().removesuffix(f":{_PORTS[url.scheme]}")
    place = f"//{host}{url.path.rstrip('/')}"
    header = next(_credentials(config, place), None)
    if header is None and url.username:
        header = _basic(unquote(url.username), unquote(url.password or "").encode())
    if header is not None and not (header.isascii() and header.isprintable()):
        raise SiteError("npm's credentials for the registry hold a character that can't be sent.")
    return f"{url.scheme}:{place}/", header


def proxies(config: Mapping[str, str], address: str) -> dict[str, str] | None:
    """By scheme, for a request to this registry. None leaves it to the environment."""
    host = f".{urlsplit(address).hostname}"
    exempt = config.get("noproxy", "").lower().replace(",", " ").split()
    if any(name == "*" or host.endswith(f".{name.lstrip('*.')}") for name in exempt):
        return {}
    proxy = optional(config, "https-proxy") or optional(config, "proxy")
    return dict.fromkeys(_PORTS, proxy) if proxy else None


def optional(config: Mapping[str, str], name: str) -> str:
    """Empty if it is switched off, as `npm config set NAME null` does."""
    value = config.get(name, "")
    return "" if value in ("null", "false", "undefined") else value


def _credentials(config: Mapping[str, str], place: str) -> Iterator[str]:
    """Those for this registry's host alone, the longest path first."""
    while place != "/":
        for key in f"{place}/:", f"{place}:":
            if token := config.get(f"{key}_authToken"):
                yield f"Bearer {token}"
            if pair := config.get(f"{key}_auth"):
                yield f"Basic {pair}"
            if (user := config.get(f"{key}username")) and f"{key}_password" in config:
                try:
                    yield _basic(user, base64.b64decode(config[f"{key}_password"]))
                except ValueError:
                    raise SiteError("npm's `_password` setting is not in base64.") from None
        place = place.rpartition("/")[0]


def _basic(user: str, password: bytes) -> str:
    return f"Basic {base64.b64encode(user.encode() + b':' + password).decode()}"


def _setting_name(name: str) -> str:
    return name if name.startswith("//") else name.lower().replace("_", "-")


def _project_folder() -> Path:
    here = Path.cwd()
    marks = ("package.json", "node_modules")
    roots = (f for f in (here, *here.parents) if any(os.path.lexists(f / mark) for mark in marks))
    return next(roots, here)


def _machine_file(config: Mapping[str, str]) -> Path | None:
    if "globalconfig" in config:
        return Path(config["globalconfig"])
    if "prefix" in config:
        return Path(config["prefix"], "etc", "npmrc")
    node = shutil.which("node")
    return Path(node).resolve().parent.parent / "etc" / "npmrc" if node else None


def _read(path: Path) -> dict[str, str]:
    try:
        content = path.expanduser().read_bytes()
    except (OSError, ValueError, RuntimeError):  # the last, where there is no home folder
        return {}
    # PowerShell's `>` writes UTF-16.
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    found = {}
    for line in content.decode("utf-16" if is_wide else "utf-8-sig", "replace").splitlines():
        name, equals, value = (part.strip() for part in line.partition("="))
        if equals and not name.startswith((";", "#")):
            quoted = _QUOTED.fullmatch(value)
            value = quoted[2] if quoted else re.split("[;#]", value)[0].rstrip()
            found[_expanded(name)] = _expanded(value)
    return found


def _expanded(text: str) -> str:
    return _VARIABLE.sub(lambda it: os.environ.get(it[1], "" if it[2] else it[0]), text)
