"""Copy lit-html from node_modules into the browser client. Run `npm install` first.

With --check, fail if the copy differs from the version pinned in package.json.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "node_modules" / "lit-html"
TARGET = ROOT / "src" / "yaniv" / "web" / "vendor" / "lit-html"
FILES = [
    "LICENSE",
    "lit-html.js",
    "directive.js",
    "directive-helpers.js",
    "directives/live.js",
    "directives/repeat.js",
]


def wanted_files() -> dict[Path, str]:
    files = {}
    for name in FILES:
        text = (SOURCE / name).read_text(encoding="utf-8")
        files[TARGET / name] = re.sub(r"//# sourceMappingURL=.*\n?", "", text)
        if name.endswith(".js"):
            # The type checker reads the package's own declarations through these.
            module = f"lit-html/{name}".removesuffix("/lit-html.js")
            files[(TARGET / name).with_suffix(".d.ts")] = f'export * from "{module}";\n'
    return files


def main() -> None:
    for path, text in wanted_files().items():
        if "--check" not in sys.argv:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path.relative_to(ROOT)} is out of date: run python tools/vendor.py")


if __name__ == "__main__":
    main()
