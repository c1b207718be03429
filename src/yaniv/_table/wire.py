"""What is sent to a seat, as JSON values. All cards come from that seat's view and events."""

from typing import Any, assert_never

from yaniv._core import melds
from yaniv._core.cards import spell, without
from yaniv._core.events import (
    Called,
    CalledFalsely,
    Dealt,
    Discarded,
    Event,
    Reshuffled,
    Resigned,
    Returned,
    RoundEnded,
    RoundResult,
    Slapped,
    Swapped,
    redact,
)
from yaniv._core.referee import Outlook, call_outlook
from yaniv._core.scoring import Seat, highest_call
from yaniv._core.view import View
from yaniv._files.record_writer import write_record
from yaniv._table import pacing
from yaniv._table.table import Table
from yaniv.locales import say

Json = dict[str, Any]


def update(table: Table, seat: Seat | None, events: list[Event], now: float) -> Json:
    """The socket's message after a change."""
    return {
        "type": "update",
        "now": now,
        "events": [_event(redact(event, seat)) for event in events],
        "view": _view(table, table.history.view(seat)),
    }


def welcome(table: Table, seat: Seat | None, now: float) -> Json:
    """The socket's first message: all that a client needs, whatever it has missed."""
    return {
        "type": "welcome",
        "now": now,
        "rules": table.rules.to_dict(),
        "highest_call": highest_call(table.rules),
        "rounds": [_result(result) for result in table.history.results()],
        "view": _view(table, table.history.view(seat)),
    }


def full_view(table: Table, seat: Seat | None) -> Json:
    """A view that stands alone, for a script: with the rules and this round's moves."""
    view, is_dealt = table.history.view(seat), table.phase != "lobby"
    return _view(table, view) | {
        "rules": table.rules.to_dict(),
        "starter": view.starter if is_dealt else None,
        "dealt": spell(view.dealt) if is_dealt else "",
        "upcard": str(view.upcard) if is_dealt else "",
        "moves": [f"{mover}: {move}" for mover, move in view.moves],
        "shown": {str(caller): spell(hand) for caller, hand in view.shown.items()},
    }


def record(table: Table) -> str:
    """The finished rounds. A round in play would show everyone's cards."""
    names = [p.name or say("seat.unnamed", number=n) for n, p in enumerate(table.seats, start=1)]
    return write_record(names, table.history, with_last_round=table.phase != "playing")


def _view(table: Table, view: View) -> Json:
    board, rules, phase = table.board, view.rules, table.phase
    return {
        "phase": phase,
        "turn": table.turn,
        "round": view.round,
        "seat": view.seat,
        "players": [{"name": player.name, "bot": player.bot} for player in table.seats],
        "totals": view.totals,
        "out": sorted([*view.out, *table.leaving]),
        "winners": board.standing.winners,
        "to_act": view.to_act,
        "hand": spell(view.hand),
        "value": view.value,
        "offer": spell(view.offer),
        "takeable": spell(view.takeable),
        "sizes": view.sizes,
        "known": [spell(cards) for cards in view.known],
        "deck": view.deck,
        "legal": [str(move) for move in view.legal_moves],
        "call": _call_outlook(table, view),
        # Given out of turn too, so that cards can be picked while waiting.
        "discards": [
            {
                "kind": kind,
                "cards": spell(cards),
                "left": rules.hand_value(without(view.hand, cards)),
            }
            for kind, cards in melds.discards(view.hand, rules)
        ],
        "result": board.result and _result(board.result),
        "ready": sorted(table.ready),
        "deal_at": pacing.due_at(table) if phase == "between-rounds" else None,
    }


def _call_outlook(table: Table, view: View) -> Outlook:
    if table.phase != "playing" or table.board.returning or view.seat in (None, *view.out):
        return "refused"
    assert view.seat is not None
    return call_outlook(table.board, view.seat, view.hand)


def _result(result: RoundResult) -> Json:
    return {
        "ending": result.ending,
        "caller": result.caller,
        "winner": result.winner,
        "catchers": result.catchers,
        "cards": [None if cards is None else spell(cards) for cards in result.cards],
        "hands": result.hands,
        "terms": result.terms,
        "points": result.points,
        "totals": result.totals,
        "reduced_from": result.reduced_from,
        "out": result.out,
    }


def _event(event: Event) -> Json:
    match event:
        case Discarded(seat, meld, card, from_deck):
            draw = {"card": str(card), "from": "deck" if from_deck else "offer"}
            return {"type": "discard", "seat": seat, "cards": spell(meld.cards), **draw}
        case Dealt(starter):
            return {"type": "deal", "seat": starter}
        case Returned(seat, cards):
            return {"type": "return", "seat": seat, "cards": spell(cards)}
        case Slapped(seat, card):
            return {"type": "slap", "seat": seat, "cards": str(card)}
        case Called(seat, word):
            return {"type": "call", "seat": seat, "word": word}
        case CalledFalsely(seat, word, shown):
            return {"type": "false-call", "seat": seat, "word": word, "cards": spell(shown)}
        case Swapped(seat, caller):
            return {"type": "swap", "seat": seat, "caller": caller}
        case Resigned(seat):
            return {"type": "resign", "seat": seat}
        case Reshuffled():
            return {"type": "reshuffle"}
        case RoundEnded(result):
            return {"type": "round-end", "result": _result(result)}
    assert_never(event)
