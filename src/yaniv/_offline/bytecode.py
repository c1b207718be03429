"""Adds bytecode to archives of source. Compiling is most of a start, so a device does it once."""

import asyncio
import importlib.util
import io
import marshal
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # never compared with its source: see PEP 552


async def standard_library() -> bytes:
    """Pyodide's archive of it, with bytecode for the modules that have been needed."""
    archive = next(path for path in sys.path if path.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

    def place_for(name: str) -> str:
        return f"{name}c" if f"{archive}/{name}" in loaded else ""

    return await _compiled(archive, place_for)


async def for_unpacking(archive: str) -> bytes:
    return await _compiled(archive, importlib.util.cache_from_source)


async def _compiled(archive: str, place_for: Callable[[str], str]) -> bytes:
    content = io.BytesIO(Path(archive).read_bytes())
    with zipfile.ZipFile(content, "a") as files:
        for name in files.namelist():
            if name.endswith(".py") and (place := place_for(name)):
                code = compile(files.read(name), name, "exec", dont_inherit=True)
                bytecode = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
                files.writestr(zipfile.ZipInfo(place), bytecode)
                await asyncio.sleep(0.001)  # a game may be going on
    return content.getvalue()
