"""`yaniv arena`: play a match, show its progress and report the result."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import typer

from yaniv._arena.batches import running_tallies
from yaniv._arena.engines import Cores, Engine, choose_engine, usable_cores
from yaniv._arena.match import ArenaError, Match
from yaniv._arena.sides import COMMAND, check_bot
from yaniv._arena.tally import Estimate, Tally, margin, win_rate
from yaniv._cli.terminal import printable


def run(match: Match, wanted: Engine | Literal["auto"], jobs: int | None, *, as_json: bool) -> None:
    try:
        _check(match)
        engine, obstacle = choose_engine(match, wanted)
        _make_folder(match)
        if obstacle:
            print(printable(f"yaniv: using the readable engine, as {obstacle}."), file=sys.stderr)
        cores = Cores(match, engine, jobs or usable_cores())
        with _progress_bar(match) as show_progress, cores.running() as players_of_deals:
            for tally in running_tallies(match.deals, players_of_deals):
                show_progress(tally)
    except ArenaError as error:
        print("yaniv: " + "\n".join(map(printable, error.args)), file=sys.stderr)
        raise typer.Exit(1) from None
    result = _result(match, engine, tally, cores.cpu_seconds())
    for line in [json.dumps(result)] if as_json else _report(match, result):
        print(printable(line))


def _check(match: Match) -> None:
    if match.whole_games and not (match.rules.score_limit or match.rules.max_rounds):
        raise ArenaError("These games would never end. Set score_limit or max_rounds.")
    check_bot(match.bot)
    check_bot(match.opponent)


def _make_folder(match: Match) -> None:
    if match.records is not None:
        try:
            match.records.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ArenaError(f"{match.records} can't hold records: {error.strerror}.") from None


@contextmanager
def _progress_bar(match: Match) -> Iterator[Callable[[Tally], None]]:
    if not sys.stderr.isatty():
        yield lambda tally: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=match.deals)
        yield lambda tally: bar.update(
            task, completed=tally.deals, description=f"Margin {_points(margin(tally))}"
        )


def _result(match: Match, engine: Engine, tally: Tally, cpu_seconds: float) -> dict[str, Any]:
    return {
        "rounds": tally.rounds,
        "turns": tally.turns,
        "cpu_seconds": round(cpu_seconds, 3),
        "margin": margin(tally),
        "win_rate": win_rate(tally, match.players),
        "games": match.plays if match.whole_games else None,
        "deals": tally.deals,
        "engine": engine,
        "decision_ms": [
            _milliseconds(match.bot, tally.bot_nanoseconds, tally.bot_decisions),
            _milliseconds(match.opponent, tally.opponent_nanoseconds, tally.opponent_decisions),
        ],
    }


def _milliseconds(name: str, nanoseconds: int, decisions: int) -> float | None:
    if name.startswith(COMMAND) or not decisions:
        return None
    return round(nanoseconds / decisions / 1e6, 4)


def _report(match: Match, result: dict[str, Any]) -> Iterator[str]:
    plays = "games" if match.whole_games else "rounds"
    yield f"{match.bot} against {match.opponent}, {match.players} players, seed {match.seed}"
    yield f"Played    {match.plays:,} {plays}: {match.deals:,} from each seat, on the same deals"
    yield f"Margin    {_points(result['margin'])} points a round"
    yield f"Win rate  {_percent(result['win_rate'])} of {plays} (par is {1 / match.players:.1%})"
    yield (
        f"Speed     {result['turns']:,} turns in {result['cpu_seconds']:.1f} CPU-seconds, "
        f"on the {'kernel' if result['engine'] == 'kernel' else 'readable engine'}"
    )
    for name, milliseconds in zip((match.bot, match.opponent), result["decision_ms"], strict=True):
        if milliseconds is not None:
            yield f"Thinking  {milliseconds:.3f} ms of CPU a decision for {name}"
    yield "Intervals are 95%." if match.deals > 1 else "One deal gives no intervals."


def _points(estimate: Estimate) -> str:
    mean, half_width = estimate
    return f"{mean:+.2f}" + ("" if half_width is None else f" ± {half_width:.2f}")


def _percent(estimate: Estimate) -> str:
    mean, half_width = estimate
    return f"{mean:.1%}" + ("" if half_width is None else f" ± {half_width:.1%}")
