"""Installs the project outside the checkout, from a wheel and from a git URL, and plays on each.

The git URL installs the last commit, not the working tree.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def pip(python: Path, *arguments: str) -> None:
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


def fetch(url: str, body: object = None, token: str = "") -> Any:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with DIRECT.open(urllib.request.Request(url, data, headers), timeout=20) as response:
        content = response.read().decode()
        return json.loads(content) if "json" in response.headers["Content-Type"] else content


def play(url: str) -> None:
    page = fetch(url)
    for path in [*re.findall(r'(?:href|src)="([^"]+)"', page), "art/cards.svg", "locales/en.json"]:
        fetch(url + path)
    seat = fetch(
        f"{url}api/tables",
        {"bots": ["expert"], "settings": {"pace": 0}, "rules": {"max_rounds": 1}},
    )
    table, token = f"{url}api/tables/{seat['table']}", seat["token"]
    view = fetch(f"{table}/start", {}, token)
    while view["phase"] != "over":
        move = {"id": str(view["turn"]), "move": view["legal"][0]} if view["legal"] else None
        view = fetch(f"{table}/moves" if move else table, move, token)


def check(source: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    pip(folder / "bin" / "python", "install", source)
    command = [str(folder / "bin" / "yaniv"), "serve", "--port", "0"]
    home = os.environ | {"HOME": str(folder), "XDG_DATA_HOME": ""}
    with subprocess.Popen(command, cwd=folder, env=home, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            play(server.stdout.readline().decode().split()[-1])
        finally:
            server.terminate()
    if not list(folder.rglob("yaniv.db")):
        sys.exit("The game was not kept in the user's data folder.")
    # With the user's own home folder, which has their npm settings and cache.
    subprocess.run([command[0], "export-site", "site"], cwd=folder, check=True)
    if not (folder / "site" / "icons" / "maskable.png").exists():
        sys.exit("The offline app's icons were not installed.")
    print(f"Played a game, and exported the site, on an install from {source}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pip(Path(sys.executable), "wheel", "--no-deps", "--wheel-dir", name, str(ROOT))
        check(str(next(scratch.glob("*.whl"))), scratch / "wheel")
        check(f"git+{ROOT.as_uri()}", scratch / "git")


if __name__ == "__main__":
    main()
