"""The `yaniv` command: its arguments. Each command's work is imported only when it is called."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from yaniv._cli.terminal import Failure, printable
from yaniv._core.errors import Refusal

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8642

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone, for a program.")]


@app.callback(invoke_without_command=True)
def play_in_browser(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Yaniv, the travellers' card game. With no command, serve it and open the browser."""
    if show_version:
        print(f"yaniv {version('yaniv')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from yaniv._cli.serve import run

        run(DEFAULT_HOST, DEFAULT_PORT, None, open_browser=True)


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(metavar="H", help=f"Listen here.  [default: {DEFAULT_HOST}]")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="P", help="0 picks a free port.")
    ] = DEFAULT_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network connect.")] = False,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="The SQLite file.  [default: in your data folder]"),
    ] = None,
) -> None:
    """Serve the game."""
    from yaniv._cli.serve import EVERY_ADDRESS, run

    if lan and host is not None:
        raise typer.BadParameter("give --lan or --host, not both.")
    run(EVERY_ADDRESS if lan else host or DEFAULT_HOST, port, db, open_browser=False)


@app.command()
def rules(
    source: Annotated[
        str, typer.Option("--rules", metavar="PRESET_OR_FILE", help="A preset, or a TOML file.")
    ] = "classic",
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="OPTION=VALUE", help="Change one option. Can be repeated."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Explain a set of rules in words."""
    from yaniv._cli.rules import run

    run(source, changes or [], as_json=as_json)


@app.command()
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records; - is stdin.")],
    as_json: AsJson = False,
) -> None:
    """Check records and show them."""
    from yaniv._cli.replay import run

    if not run(files, as_json=as_json):
        raise typer.Exit(1)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for terminals with no Unicode
    try:
        app(prog_name="yaniv")
    except (Refusal, Failure) as error:
        sys.exit(f"yaniv: {printable(str(error))}")
