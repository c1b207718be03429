"""The arguments of the hosts' commands: `yaniv serve` and `yaniv db`."""

from ipaddress import ip_network
from typing import Annotated, Literal

import typer

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8642
LONGEST_DRAIN = 600

db = typer.Typer(help="Back up, restore or move the server's games.", no_args_is_help=True)

SqliteFile = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH",
        envvar="YANIV_DB",
        help="The server's SQLite file.  [default: in your data folder]",
    ),
]


def serve(
    context: typer.Context,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="H", envvar="YANIV_HOST", help=f"Listen here.  [default: {DEFAULT_HOST}]"
        ),
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="P", envvar="YANIV_PORT", help="0 picks a free port."
        ),
    ] = DEFAULT_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", envvar="YANIV_LAN", help="Let phones on this network connect.")
    ] = False,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="PATH_OR_URL",
            envvar="YANIV_DB",
            help="A SQLite file, or postgresql://...  [default: a file in your data folder]",
        ),
    ] = None,
    keep_days: Annotated[
        int,
        typer.Option(
            min=0,
            max=100_000,
            metavar="N",
            envvar="YANIV_KEEP_DAYS",
            help="Delete a game this long after its last change. 0 keeps all.",
        ),
    ] = 0,
    trusted_proxies: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESSES",
            envvar="YANIV_TRUSTED_PROXIES",
            help="Whose X-Forwarded-For to believe: addresses or networks with commas between, "
            "or none.  [default: this machine]",
        ),
    ] = None,
    drain: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            envvar="YANIV_DRAIN",
            help="On stopping, hand sockets over for this long.  [default: 2 on PostgreSQL]",
        ),
    ] = None,
    log_format: Annotated[
        Literal["auto", "json", "text"],
        typer.Option(envvar="YANIV_LOG_FORMAT", help="auto is text in a terminal, else json."),
    ] = "auto",
    log_level: Annotated[
        Literal["info", "warning", "error"],
        typer.Option(envvar="YANIV_LOG_LEVEL", help="info adds starts, stops and deletions."),
    ] = "warning",
    offline_app: Annotated[
        bool,
        typer.Option(
            "--offline-app", envvar="YANIV_OFFLINE_APP", help="Serve the offline app too."
        ),
    ] = False,
    pyodide: Annotated[
        str | None,
        typer.Option(metavar="TARBALL", envvar="YANIV_PYODIDE", help="As for export-site."),
    ] = None,
) -> None:
    """Serve the game."""
    from yaniv._cli.serve import EVERY_ADDRESS, Choices, run

    if lan and host is not None:
        # A flag goes before the environment.
        flags = {name for name in ("lan", "host") if _is_flag(context, name)}
        if len(flags) != 1:
            raise typer.BadParameter("give --lan or --host, not both.")
        lan = "lan" in flags
    if drain is not None and not 0 <= drain <= LONGEST_DRAIN:
        raise typer.BadParameter(f"it must be from 0 to {LONGEST_DRAIN}.", param_hint="--drain")
    choices = Choices(
        host=EVERY_ADDRESS if lan else host or DEFAULT_HOST,
        port=port,
        db=db,
        keep_days=keep_days,
        proxies=None if trusted_proxies is None else _networks(trusted_proxies),
        drain=drain,
        log_format=log_format,
        log_level=log_level,
        offline_app=offline_app,
        pyodide=pyodide,
    )
    run(choices, open_browser=context.find_root().invoked_subcommand is None)


def _is_flag(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _networks(text: str) -> list[str]:
    parts = [] if text.strip().lower() == "none" else text.replace(",", " ").split()
    try:
        return [str(ip_network(part, strict=False)) for part in parts]
    except ValueError as error:
        raise typer.BadParameter(f"{error}.", param_hint="--trusted-proxies") from None


@db.command()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    db: SqliteFile = None,
) -> None:
    """Copy the SQLite database, even while people play."""
    from yaniv._cli import databases

    databases.back_up(db, file)


@db.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup.")], db: SqliteFile = None
) -> None:
    """Put a backup in the SQLite database's place. What was there is kept beside it."""
    from yaniv._cli import databases

    databases.restore(db, file)


@db.command()
def move(
    url: Annotated[str, typer.Argument(metavar="URL", help="postgresql://...")],
    db: SqliteFile = None,
) -> None:
    """Copy every game from SQLite to PostgreSQL. Stop the server first."""
    from yaniv._cli import databases

    databases.move(db, url)
