"""The options and presets as JSON values, from which the browser builds its rules editor."""

from typing import Any

from yaniv._core.cards import JOKER, SUITED
from yaniv._core.options import Between, CardValues, Kind, OneOf, Reductions, Word, YesOrNo
from yaniv._core.rules import OPTION_GROUPS, OPTIONS, PRESETS, Rules, house_rules


def catalogue() -> dict[str, Any]:
    defaults = Rules().to_dict()
    return {
        "presets": PRESETS,
        "options": [
            {"name": name, "group": OPTION_GROUPS[name], "default": defaults[name], **_range(kind)}
            for name, kind in OPTIONS.items()
        ],
    }


def changes(rules: Rules) -> dict[str, Any]:
    """What differs from the classic game."""
    options = rules.to_dict()
    return {name: options[name] for name in house_rules(rules)}


def odd_values(rules: Rules) -> dict[str, int]:
    """The cards that are not worth what they are in the classic game."""
    classic = Rules()
    values = {str(card): rules.card_value(card) for card in (JOKER, *SUITED)}
    return {card: value for card, value in values.items() if value != classic.card_value(card)}


def _range(kind: Kind) -> dict[str, Any]:
    match kind:
        case Between(low, high):
            return {"kind": "number", "low": low, "high": high}
        case YesOrNo():
            return {"kind": "choice", "choices": [False, True]}
        case OneOf():
            return {"kind": "choice", "choices": kind.choices}
        case Word(longest):
            return {"kind": "word", "high": longest}
        case CardValues(values):
            return {"kind": "cards", "low": values.low, "high": values.high}
        case Reductions(named, totals):
            return {"kind": "reduction", "choices": named.choices, "high": totals.high}
    raise TypeError(kind)
