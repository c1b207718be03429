"""Runs Yaniv from a clone, doing its own set-up in .venv.

python3 run.py               play in the browser
python3 run.py test [ARGS]   run the tests; ARGS go to pytest
python3 run.py ARGS          any other `yaniv` command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(target: str) -> None:
    """Installs the project, unless this pyproject.toml was installed from this folder already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    done = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if done in ([wanted, target], [wanted, ".[dev]"]):
        return
    print("Setting up in .venv. This happens once, and needs the internet.", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=not PYTHON.exists())
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        sys.exit(f"Can't make {VENV}: {error}\nOn Debian or Ubuntu: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed; pip's reason is above. Run this again to retry.")
    stamp.write_text(f"{wanted} {target}")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit("Yaniv needs Python 3.11 or later.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        set_up(".[dev]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist=worksteal", *arguments[1:]]
    else:
        set_up(".")
        command = [str(PYTHON), "-m", "yaniv", *arguments]
    if os.name == "nt":  # where exec returns to the prompt at once
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
