"""Every screen at every size: it fits, nothing overlaps, and axe-core finds no fault."""

import random

import pytest
from playwright.sync_api import expect

from yaniv._table import requests

from browser.phone import SIZES
from serving import StagedTable

HANDS = [
    "X 7H 8H JS KD",
    "2C 9S TS JC QS",
    "3D 5C 9H QC KC",
    "AD 4S 6S 8D KH",
    "2D 5S 6D TD QH",
    "3S 4D 7S 8S KS",
    "2H 5D 6C 9D JD",
    "3H 4H 7D TC QD",
]
EARLIER_HANDS = ["AS 3C", "AH 2S", *HANDS[2:]]

every_size = pytest.mark.parametrize("size", SIZES)
few_to_many = pytest.mark.parametrize("seats", [2, 5, 8])


def bots_table(seats):
    return StagedTable(["careful"] * (seats - 1))


def round_in_play(seats):
    """Round 2, at the viewer's turn, with a run on offer and a known card in each bot's hand."""
    table = bots_table(seats).deal(["AS", *HANDS[1:seats]], moves=["0: call"])
    hands = [*HANDS[: seats - 1], "AC 2S TH JH QH" if seats < 5 else "AC 2S 5H 6H X"]
    moves, offer = ["0: KD / deck 7C"], "KD"
    for seat in range(1, seats - 1):
        thrown = hands[seat].split()[1]
        moves.append(f"{seat}: {thrown} / {offer}")
        offer = thrown
    moves.append(f"{seats - 1}: {hands[-1][6:]} / {offer}")
    return table.deal(hands, moves=moves)


@every_size
@few_to_many
def test_a_game_from_turn_to_final_chart(new_phone, server, size, seats, monkeypatch):
    phone = new_phone(server, size=size).sit(round_in_play(seats).save(server))
    phone.pick("7H")
    phone.inspect(f"{seats}-table")
    phone.pick("8H X")
    phone.inspect(f"{seats}-joker")

    phone.sit(bots_table(seats).deal(EARLIER_HANDS[:seats]).save(server))
    phone.button("Yaniv!").tap()
    expect(phone.page.locator(".stamp")).to_have_text("Asaf!")
    phone.inspect(f"{seats}-asaf")

    monkeypatch.setattr(requests, "rng", random.Random(seats))
    phone.sit(bots_table(seats).play_until(lambda table: table.phase == "over").save(server))
    phone.inspect(f"{seats}-final")
    phone.button("Scores").tap()
    phone.inspect(f"{seats}-scores")


@every_size
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_home_and_its_dialogs(new_phone, server, size, theme):
    phone = new_phone(server, size=size, color_scheme=theme).open_home()
    phone.inspect(f"{theme}-home")
    for name, picture in ("How to play", "help"), ("Settings", "settings"):
        phone.button(name).tap()
        phone.inspect(f"{theme}-{picture}")
        phone.button("Close").tap()

    phone.sit(round_in_play(3).save(server)).pick("7H 7C")
    phone.inspect(f"{theme}-table")
    phone.sit(bots_table(3).deal(["AS 3C", *HANDS[1:3]]).save(server))
    phone.inspect(f"{theme}-may-call")
    phone.button("Yaniv!").tap()
    expect(phone.button("Ready")).to_be_visible()
    phone.inspect(f"{theme}-yaniv")
    phone.button("Home").tap()
    expect(phone.button("Continue your game")).to_be_visible()
    phone.inspect(f"{theme}-continue")
