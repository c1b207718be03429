"""`yaniv bot`: answer the bot protocol's requests as one of our own bots."""

import json
import sys

from yaniv import bots
from yaniv._cli.terminal import Failure, printable
from yaniv.bots._protocol import LONGEST_REQUEST, ProtocolError, answer


def run(name: str, seed: int) -> bool:
    """Answer until the input ends, and say whether every request was sound."""
    bot, all_sound, number = bots.load(name, seed), True, 0
    while line := sys.stdin.buffer.readline(LONGEST_REQUEST + 1):
        number += 1
        if len(line) > LONGEST_REQUEST:
            raise Failure(f"line {number} is longer than {LONGEST_REQUEST:,} bytes.")
        if not line.strip():
            continue
        try:
            reply = answer(bot, line)
        except ProtocolError as error:
            print(printable(f"yaniv: line {number}: {error}"), file=sys.stderr)
            reply, all_sound = json.dumps({"error": str(error)}), False
        print(reply, flush=True)
    return all_sound
