"""Draw the offline app's PNG icons from art/icon.svg. Needs Chromium, and the `dev` extra."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ART = Path(__file__).resolve().parent.parent / "src" / "yaniv" / "web" / "art"
CLOTH = "#17504f"
# The side in pixels, the drawing's share of it, and the ground. A phone cuts its own shape out
# of the last two.
ICONS = {
    "192": (192, 1, "none"),
    "512": (512, 1, "none"),
    "maskable": (512, 0.78, CLOTH),
    "apple-touch": (180, 0.95, CLOTH),
}


def main() -> None:
    drawing = (ART / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        page = playwright.chromium.launch(executable_path=path).new_page()
        for name, (side, share, ground) in ICONS.items():
            page.set_viewport_size({"width": side, "height": side})
            style = f"body {{ margin: 0; background: {ground} }} svg {{ scale: {share} }}"
            page.set_content(f"<style>{style} svg {{ display: block }}</style>{drawing}")
            page.screenshot(path=ART / "app" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
