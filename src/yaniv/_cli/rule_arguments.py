"""Turns `--rules` and `--set` into rules."""

import os.path
from typing import Any

import typer

from yaniv._cli.terminal import Failure, read_input
from yaniv._core.errors import Refusal, RulesError, nearest, quoted
from yaniv._core.options import Word
from yaniv._core.rules import OPTIONS, PRESETS, Rules, option_name
from yaniv._files import toml
from yaniv._files.text import clean_text


def chosen_rules(source: str, changes: list[str]) -> Rules:
    options: dict[str, Any] = dict(map(_change, changes))
    return Rules(**_preset_or_file(source).to_dict() | options)


def _preset_or_file(source: str) -> Rules:
    if source.strip().lower() in PRESETS:
        return Rules.preset(source)
    if source != "-" and not os.path.lexists(source):
        known = ", ".join(PRESETS)
        raise RulesError(
            "unknown_rules", name=quoted(source), nearest=nearest(source, PRESETS), known=known
        )
    try:
        table = toml.parse(clean_text(read_input(source)))
        # The table may keep its [rules] header, alone or in a whole record.
        headed = [value for key, value in table.items() if key.lower() == "rules"]
        if headed and isinstance(headed[0], dict):
            above = {key: table[key] for key in table if option_name(key) in {*OPTIONS, "preset"}}
            if above:
                raise RulesError("option_above_header", option=next(iter(above)))
            table = headed[0]
        return Rules.from_dict(table)
    except Refusal as refusal:
        raise Failure(f"{source}: {refusal}") from None


def _change(argument: str) -> tuple[str, object]:
    name, equals, text = (part.strip() for part in argument.partition("="))
    if not equals:
        raise typer.BadParameter(f"{quoted(argument)} is not OPTION=VALUE.", param_hint="--set")
    name = option_name(name)
    if name == "preset":
        raise typer.BadParameter("choose a preset with --rules NAME.", param_hint="--set")
    if isinstance(OPTIONS.get(name), Word) and not text.startswith(("'", '"')):
        return name, text
    try:
        return name, toml.parse(f"value = {text}")["value"]
    except Refusal:
        return name, text  # a bare word, such as halve
