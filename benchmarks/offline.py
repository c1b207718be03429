"""Measures the offline app in Chromium: its download, its start, and the expert's answers.

Chromium's own CPU throttling slows a page but not its workers. So this stops and resumes the
browser's processes instead, many times a second, and times a loop in the worker under both.
"""

import argparse
import gzip
import os
import shutil
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from yaniv._site.client import Files
from yaniv._site.folder import write_site
from yaniv._site.offline import offline_site

CYCLE_SECONDS = 0.02
RELOADS = 5

LOOP = """() => {
  const began = performance.now();
  for (let n = 0, x = 1; n < 1e8; n++) if ((x = Math.imul(x, 48271) + n | 0) === 0.5) break;
  return performance.now() - began;
}"""
LOADER = "window.load = (name) => import(new URL(name, document.querySelector('script').src))"
IS_COMPILED = """async () => {
  const { FOLDER } = await load("cache.js");
  while (!(await caches.match(`${FOLDER}compiled/yaniv.zip`))) {
    await new Promise((go) => setTimeout(go, 200));
  }
}"""
# Bots take no pause here, so the time from one update to the next is thinking, storing and telling.
PLAY = """async ([bots, rounds]) => {
  const { localFetch, localSocket } = await load("network.js");
  const rules = { max_rounds: rounds, score_limit: 0 };
  const body = JSON.stringify({ bots: Array(bots).fill("expert"), settings: { pace: 0 }, rules });
  const { table } = await (await localFetch("api/tables", { method: "POST", body })).json();
  const [socket, answers] = [localSocket(table), []];
  const say = (message) => socket.send(JSON.stringify(message));
  let [view, last] = [{}, 0];
  await new Promise((finish) => {
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!message.view) return;
      const [event] = message.events ?? [];
      if (event?.seat > 0 && event.type !== "deal") answers.push(performance.now() - last);
      [view, last] = [{ ...view, ...message.view }, performance.now()];
      if (view.phase === "over") return finish();
      if (view.phase === "between-rounds") return say({ type: "ready" });
      if (view.to_act !== 0) return;
      const best = view.discards.reduce((one, other) => (other.left < one.left ? other : one));
      const move = view.call === "allowed" ? "call" : `${best.cards} / deck`;
      say({ type: "move", id: `${view.turn}`, move });
    };
  });
  socket.close();
  const began = performance.now();
  await (await localFetch(`api/tables/${table}/review?seat=0`)).text();
  return [answers, (performance.now() - began) / rounds];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def slowed(browser: Browser, rate: int) -> Iterator[None]:
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    is_done = threading.Event()

    def tell_all(number: int, seconds: float) -> None:
        for process in found:
            with suppress(ProcessLookupError):
                os.kill(process["id"], number)
        time.sleep(seconds)

    def cycle() -> None:
        while rate > 1 and not is_done.is_set():
            tell_all(signal.SIGSTOP, CYCLE_SECONDS * (1 - 1 / rate))
            tell_all(signal.SIGCONT, CYCLE_SECONDS / rate)

    thread = threading.Thread(target=cycle)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


def report_sizes(site: Files) -> None:
    python = sum(len(content) for path, content in site.items() if path.startswith("python/"))
    pages = [content for path, content in site.items() if not path.startswith("python/")]
    zipped = sum(len(gzip.compress(content)) for content in pages)
    print(f"Python {python / 1e6:.2f} MB")
    print(f"The rest {sum(map(len, pages)) / 1e6:.2f} MB, or {zipped / 1e6:.2f} MB gzipped")


def seconds_to(page: Page, selector: str, url: str) -> float:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    waiting = "(selector) => document.querySelector(selector) && performance.now()"
    return float(page.wait_for_function(waiting, arg=selector).json_value()) / 1000


def measure(browser: Browser, url: str, rate: int, rounds: int) -> None:
    context = browser.new_context(viewport={"width": 360, "height": 640})
    context.set_default_timeout(300_000)
    context.add_init_script(LOADER)
    page = context.new_page()
    page.goto(f"{url}#/games")  # which does not start Python
    page.evaluate("load('keeping.js').then((app) => app.keepEverything())")
    print(f"\nSlowed {rate} times")
    with slowed(browser, rate):
        began = time.perf_counter()
        page.evaluate("location.hash = '#/'")
        page.get_by_role("button", name="Play", exact=True).click()
        page.wait_for_selector(".hand .card", state="attached")
        print(f"First start, to the cards: {time.perf_counter() - began:.1f} s")
    page.evaluate(IS_COMPILED)
    table = page.url
    with slowed(browser, rate):
        for name, selector, address in (
            ("the scorekeeper", "#screen input", f"{url}#/score/new"),
            ("a saved game", ".hand .card", table),
        ):
            starts = [seconds_to(page, selector, address) for _ in range(RELOADS)]
            print(f"Later starts, to {name}: {statistics.median(starts):.2f} s")
        page.evaluate("location.hash = '#/games'")
        for bots in 1, 3, 7:
            answers, review = page.evaluate(PLAY, [bots, rounds])
            print(
                f"{bots + 1} players: the expert's {len(answers)} answers take a median of "
                f"{statistics.median(answers):.0f} ms and at most {max(answers):.0f} ms; "
                f"a review takes {review:.0f} ms a round"
            )
    if rate > 1:
        check_throttles(browser, page, rate)
    context.close()


def check_throttles(browser: Browser, page: Page, rate: int) -> None:
    def loop() -> float:
        return statistics.median(float(page.workers[0].evaluate(LOOP)) for _ in range(3))

    plain = loop()
    with slowed(browser, rate):
        print(f"A loop in the worker is {loop() / plain:.1f} times slower under this throttle,")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
    print(f"and {loop() / plain:.1f} times under Chromium's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8, help="for each size of table")
    parser.add_argument("--rates", type=int, nargs="+", default=[1, 4])
    arguments = parser.parse_args()
    site = offline_site()
    report_sizes(site)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder), site)
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        for rate in arguments.rates:
            browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
            measure(browser, f"http://127.0.0.1:{host.server_port}/", rate, arguments.rounds)
            browser.close()


if __name__ == "__main__":
    main()
