"""A real server in its own process, and tables set up in its database."""

import json
import re
import secrets
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import httpx
from websockets.sync.client import connect

from yaniv import Rules, bots
from yaniv._table import pacing, requests
from yaniv._table.entries import Deal, Played, encode
from yaniv._table.table import Table

YANIV = [sys.executable, "-m", "yaniv"]


class Server:
    def __init__(self, db):
        self.db, self.port = db, 0
        self.errors = db.with_suffix(".stderr")
        self.start()
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=20)

    def start(self):
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*YANIV, "serve", "--port", str(self.port), "--db", str(self.db)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        ready = re.search(r"http://[\d.]+:(\d+)", self.process.stdout.readline())
        assert ready, self.errors.read_text()
        self.url, self.port = ready[0], int(ready[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        self.http.close()
        self.kill()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()


class Seat:
    """A script's place at a table. With no token, a spectator's."""

    def __init__(self, server, table, token=None):
        self.server, self.table, self.token = server, table, token

    def ask(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"/api/tables/{self.table}{path}"
        return self.server.http.request(method, url, json=body, headers=headers)

    def view(self):
        return self.ask("GET").raise_for_status().json()

    def move(self, move, **fields):
        return self.ask("POST", "/moves", {"id": secrets.token_hex(4), "move": move} | fields)

    def wait_for(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so(view := self.view()):
            assert time.monotonic() < deadline, view
            time.sleep(0.005)
        return view

    @contextmanager
    def socket(self):
        url = f"ws{self.server.url[4:]}/api/tables/{self.table}/socket"
        with connect(url, proxy=None) as socket:
            socket.say = lambda **message: socket.send(json.dumps(message))
            socket.hear = lambda: json.loads(socket.recv(timeout=20))
            socket.say(type="hello", token=self.token)
            yield socket


def error_of(response):
    return response.status_code, response.json()["error"]["code"]


class StagedTable:
    """A table built entry by entry, so that a test can choose its cards."""

    def __init__(self, opponents, pace=0.0, **rules):
        self.id, self.table, self.entries = secrets.token_hex(10), Table(), []
        self.tokens = ["token-0"]
        self.add(*requests.open_table("", "token-0", Rules.from_dict(rules), [], pace))
        for seat, opponent in enumerate(opponents, start=1):
            self.tokens.append(f"token-{seat}")
            if opponent in bots.names():
                self.add(requests.seat_bot(opponent, self.table.seats))
            else:
                self.add(*requests.join(self.table, opponent, self.tokens[seat]))

    def add(self, *entries):
        for entry in entries:
            self.table.apply(entry, time.time())
            self.entries.append(entry)
        return self

    def deal(self, hands, upcard="9C", starter=0, moves=()):
        played = (move.split(": ") for move in moves)
        return self.add(Deal(starter, hands, upcard), *(Played(int(s), m, None) for s, m in played))

    def play_until(self, is_done):
        """Plays every person's seat as `careful` would."""
        table = self.table
        while not is_done(table):
            seat = table.board.to_act
            if seat is None:
                self.add(*requests.deal(table, []))
            elif entries := pacing.act(table):
                self.add(*entries)
            else:
                move = bots.load("careful").choose(table.history.view(seat))
                self.add(requests.played(table, seat, move, None))
        return self

    def seats(self, server):
        self.save(server)
        return [Seat(server, self.id, token) for token in self.tokens]

    def save(self, server):
        rows = [
            (self.id, number, json.dumps(encode(entry, time.time())))
            for number, entry in enumerate(self.entries)
        ]
        with closing(sqlite3.connect(server.db)) as db, db:
            db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
        return self
