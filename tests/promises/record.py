"""Records what a release promises.

    python -m tests.promises.record > tests/promises/<commit>.json

Run it with that release's packages first on PYTHONPATH. Never record a release again.
"""

import inspect
import json
import random
import sys

import httpx
import typer.main

import blackjack_client
import blackjack_client.gym
import blackjack_schemas
from blackjack_service.cli.main import make_app
from blackjack_service.settings import Settings
from tests.processes import server

IGNORED_HEADERS = ("date", "content-length", "last-modified")
REFUSED = [
    ("POST", "/games", '{"rules": {"decks": 9}}'),
    ("POST", "/games", '{"rules": {"peek": true}}'),
    ("POST", "/games", '{"rules": {"decks": 1}, "cards": [1, 1, 1, 1, 1]}'),
    ("POST", "/games", "{preset: casino}"),
    ("POST", "/games", "[" * 1000),
    ("POST", "/games?preset=casino", ""),
    ("POST", "/grades", '{"chart": {}}'),
    ("POST", "/games/none/hit", ""),
    ("POST", "/games/none/twist", ""),
    ("GET", "/matches/none", ""),
    ("GET", "/games", ""),
    ("GET", "/nowhere", ""),
]


def names():
    """Every name that a program can use: Python names and arguments, settings and flags."""
    modules = blackjack_client, blackjack_client.gym, blackjack_schemas
    exported = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    members = [
        f"{name}.{member}"
        for name, kind in exported.items()
        if isinstance(kind, type)
        for base in kind.__mro__
        if base.__module__.startswith("blackjack")
        for member in (*vars(base), *getattr(base, "model_fields", ()))
        if not member.startswith("_")
    ]
    arguments = [
        f"{name}.{method}({parameter.name})"
        for name, kind in exported.items()
        if name.endswith("Client")
        for method, function in inspect.getmembers(kind, inspect.isfunction)
        if not method.startswith("_")
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        and parameter.name != "self"
    ]
    commands = typer.main.get_command(make_app()).commands
    flags = [f"{name} {o}" for name, c in commands.items() for p in c.params for o in p.opts]
    return sorted({*exported, *members, *arguments, *flags, *commands, *Settings.model_fields})


def operations(document):
    return sorted(
        f"{operation['operationId']} {method} {path} {status}"
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
        for status in operation["responses"]
    )


class Recorder:
    """Writes ids as placeholders: `ID` for the latest game or match, `TABLE`, `SEAT1` and so on."""

    def __init__(self, http):
        self.http, self.ids, self.exchanges = http, {}, []

    def send(self, method, path, body="", headers=None):
        real_path = "/".join(self.ids.get(part, part) for part in path.split("/"))
        reply = self.http.request(method, real_path, content=body, headers=headers)
        if reply.status_code == 201:
            made = reply.json()
            name = (
                f"SEAT{made['seat']}" if "seat" in made else "TABLE" if path == "/tables" else "ID"
            )
            self.ids[name] = made["id"]
        has_json = reply.content and "json" in reply.headers["content-type"]
        shown = {
            "status": reply.status_code,
            "headers": {k: v for k, v in reply.headers.items() if k not in IGNORED_HEADERS},
            "body": reply.json() if has_json else None,
        }
        text = json.dumps(shown)
        # The longest first, because a player's id contains the table's.
        for name, real_id in sorted(self.ids.items(), key=lambda item: -len(item[1])):
            text = text.replace(real_id, name)
        shown = json.loads(text)
        self.exchanges.append({"request": [method, path, body, headers], "reply": shown})
        return shown["body"]


def play_games(send, chance):
    pair = {"preset": "casino", "rules": {"surrender": "late", "decks": None}}
    deals = [
        *({"preset": preset} for preset in ("lab", "lab", "sutton-barto", "casino", "casino")),
        {"cards": ["A♠", "ace"]},
        *({**pair, "cards": [8, up, 8, 7]} for up in (6, 10, "A", "A", 6, 9)),
    ]
    for seed, deal in enumerate(deals):
        game = send("POST", "/games", json.dumps({**deal, "seed": seed}))
        while game["actions"]:
            send("GET", "/games/ID/advice")
            action, tag = chance.choice(game["actions"]), {"If-Match": f'"{game["version"]}"'}
            body = '{"value": 11}' if action == "choose-ace" else ""
            game = send("POST", f"/games/ID/{action}", body, tag)
        send("GET", "/games/ID/review")
    send("POST", f"/games/ID/{action}", body, tag)
    send("POST", "/games/ID/hit", "", {"If-Match": '"99"'})
    send("POST", "/games/ID/Hit/")
    for method in ("GET", "HEAD", "DELETE", "GET"):
        send(method, "/games/ID")


def finish_match(send, chance, match):
    while match["status"] != "finished":
        moves = [match["situations"][at]["moves"] for at in match["open"]["situation"]]
        step = json.dumps({"moves": [chance.choice(each) for each in moves]})
        match = send("POST", "/matches/ID/moves", step)


def play_matches(send, chance):
    for rules in ({}, {"preset": "casino", "rules": {"decks": None}}):
        match = send("POST", "/matches", json.dumps({**rules, "seed": 1, "games": 12, "seats": 8}))
        send("POST", "/matches/ID/moves", json.dumps({"moves": ["insure"] * 8}))
        finish_match(send, chance, match)
        send("POST", "/matches/ID/moves", '{"moves": []}')
        send("GET", "/matches/ID/review")
        send("GET", "/matches/ID")
        send("DELETE", "/matches/ID")


def play_tables(send, chance):
    casino = {"preset": "casino", "rules": {"decks": 1, "surrender": "late"}, "penetration": 0.3}
    for terms in ({"cards": ["A", 9]}, casino | {"cards": [8, 10, "A", 8, 6, 7]}):
        table = send("POST", "/tables", json.dumps({**terms, "seed": 5, "seats": 2}))
        for name in ("North", "é♥", "One too many"):
            send("POST", "/tables/TABLE/players", json.dumps({"name": name}))
        table = send("GET", "/tables/TABLE")
        while table["shoe"]["number"] == 1:
            player = next(player for player in table["players"] if player["actions"])
            path, tag = f"/players/SEAT{player['seat']}", {"If-Match": f'"{player["version"]}"'}
            if "bet" in player["actions"]:
                action, body = "bet", json.dumps({"amount": 15, "entropy": player["name"]})
            else:
                send("GET", f"{path}/advice")
                action = chance.choice(player["actions"])
                body = '{"value": 1}' if action == "choose-ace" else ""
            table = send("POST", f"{path}/{action}", body, tag)["table"]
        send("POST", f"{path}/{action}", body, tag)
        send("GET", f"{path}/review")
        for number in (1, 2, 3):
            send("GET", f"/tables/TABLE/shoes/{number}")
        send("POST", "/players/SEAT1/hit")
        send("POST", "/players/SEAT1/bet", '{"amount": 100000}')
        send("POST", "/players/SEAT1/sit-out")
        for method in ("GET", "DELETE", "GET"):
            send(method, "/players/SEAT2")


def bring_chips(send):
    terms = {"preset": "casino", "rules": {"charlie": 5}, "max_buy_in": 2000, "seed": 5}
    send("POST", "/tables", json.dumps(terms | {"cards": ["A", 9, "K", 9, 2, 10, 2, 10, 2, 2, 2]}))
    send("POST", "/tables/TABLE/players", '{"buy_in": 300}')
    send("POST", "/players/SEAT1/bet", '{"amount": 15}')
    send("POST", "/players/SEAT1/rebuy", '{"amount": 100}')
    player = send("POST", "/players/SEAT1/bet", '{"amount": 10}')
    while "hit" in player["actions"]:
        player = send("POST", "/players/SEAT1/hit")
    send("DELETE", "/players/SEAT1", "", {"If-Match": f'"{player["version"]}"'})
    send("GET", "/tables/TABLE/shoes/1")


def count_cards(send, chance):
    shoes = {"preset": "casino", "rules": {"decks": 1}, "seed": 1, "penetration": 0.3}
    match = send("POST", "/matches", json.dumps({**shoes, "shoes": 3, "count": "zen"}))
    finish_match(send, chance, match)
    plays = [{"row": "hard 16", "column": "10", "from": 0, "moves": ["stand"]}]
    study = {"shoes": 200, "plays": plays, "ramp": {"0": 10, "2": 40}, "bankroll": 5000}
    send("POST", "/simulations", json.dumps(shoes | study))
    send("POST", "/advice", '{"preset": "casino", "hand": [10, 6], "dealer": 10, "removed": [5]}')
    send("POST", "/advice", '{"preset": "casino", "hand": ["A", "K"], "dealer": "A"}')
    send("POST", "/effects", '{"rules": {"decks": 1, "aces": "low"}, "count": "hi-lo"}')


def record():
    with server() as service, httpx.Client(base_url=service.url, timeout=60) as http:
        recorder, chance = Recorder(http), random.Random(3)
        play_games(recorder.send, chance)
        play_matches(recorder.send, chance)
        play_tables(recorder.send, chance)
        bring_chips(recorder.send)
        count_cards(recorder.send, chance)
        recorder.send("POST", "/odds", '{"preset": "casino"}')
        chart = recorder.send("POST", "/odds")["chart"] | {"hard 15": {"none": ["hit"]}}
        recorder.send("POST", "/grades", json.dumps({"chart": chart}))
        for path in ("/presets", "/health", "/ready", "/metrics"):
            recorder.send("GET", path)
        for request in REFUSED:
            recorder.send(*request)
        document = http.get("/openapi.json").json()
    return {"names": names(), "operations": operations(document), "exchanges": recorder.exchanges}


if __name__ == "__main__":
    parts = (
        f'"{part}": [\n' + ",\n".join(json.dumps(line, separators=",:") for line in lines) + "\n]"
        for part, lines in record().items()
    )
    sys.stdout.write("{\n" + ",\n".join(parts) + "\n}\n")
