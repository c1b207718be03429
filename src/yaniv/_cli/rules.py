"""`yaniv rules`: a set of rules in words."""

import json
import shutil
import textwrap
from collections.abc import Mapping

from yaniv._cli.rule_arguments import chosen_rules
from yaniv._cli.terminal import printable
from yaniv._core.rules import OPTION_GROUPS, Rules, house_rules
from yaniv._files import toml
from yaniv.locales import has_phrase, say

_WIDEST = 100


def run(source: str, changes: list[str], *, as_json: bool) -> None:
    rules = chosen_rules(source, changes)
    if as_json:
        print(json.dumps(rules.to_dict()))
        return

    changed = house_rules(rules)
    width = max(40, min(shutil.get_terminal_size().columns, _WIDEST))
    print("A * marks what differs from the classic game." if changed else "The classic game.")
    group = None
    for name, value in rules.to_dict().items():
        if OPTION_GROUPS[name] != group:
            group = OPTION_GROUPS[name]
            print(f"\n{say(f'rules.group.{group}')}")
            if has_phrase(f"rules.basics.{group}"):
                print(textwrap.indent(textwrap.fill(say(f"rules.basics.{group}"), width - 2), "  "))
        if name in changed or _matters(name, rules):
            # No-break spaces keep the setting on one line.
            setting = f"[{name} = {toml.write(value)}]".replace(" ", "\xa0")
            text = textwrap.fill(
                printable(f"{_sentence(name, value)} {setting}"),
                width,
                initial_indent="* " if name in changed else "- ",
                subsequent_indent="  ",
                break_on_hyphens=False,
                break_long_words=False,
            )
            print(text.replace("\xa0", " "))


def _matters(name: str, rules: Rules) -> bool:
    """Whether an option has any effect under these rules."""
    if name in ("jokers_in_runs", "jokers_in_sets", "joker_swap"):
        return rules.jokers > 0
    if name == "false_call_over":
        return rules.false_call != "refuse"
    return name != "out_at_limit" or rules.score_limit > 0


def _sentence(name: str, value: object) -> str:
    if isinstance(value, Mapping):
        link = " → " if name == "reduction" else " = "
        value = ", ".join(f"{key}{link}{entry}" for key, entry in value.items()) or "none"
    own_phrase = f"rule.{name}.{str(value).lower()}"
    return say(own_phrase if has_phrase(own_phrase) else f"rule.{name}", value=value)
