"""Tables over plain HTTP, so that a test reads like a round: these cards, these moves."""

import json
import time


class Clock:
    """It stands still until a test moves it."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds


class Guest:
    """One player. `state` is read afresh each time."""

    def __init__(self, http, joined):
        self.http, self.id, self.seat = http, joined["id"], joined["seat"]
        self.path = f"/players/{self.id}"

    def post(self, action, body=None, version=None):
        headers = {} if version is None else {"If-Match": f'"{version}"'}
        return self.http.post(f"{self.path}/{action}", json=body, headers=headers)

    def do(self, actions):
        for action in actions.split():
            reply = expect(200, self.post(action))
        return reply

    def bet(self, amount=10, **more):
        return expect(200, self.post("bet", {"amount": amount, **more}))

    def rebuy(self, amount):
        return expect(200, self.post("rebuy", {"amount": amount}))

    def leave(self):
        assert self.http.delete(self.path).status_code == 204

    def cash_out(self, version=None):
        """The chips, and whether they are final."""
        answer = expect(200, self.post("cash-out", version=version))
        return answer["chips"], answer["final"]

    @property
    def state(self):
        return expect(200, self.http.get(self.path))

    @property
    def chips(self):
        return self.state["chips"]


class OpenTable:
    def __init__(self, http, cards="", preset="casino", **options):
        body = {"preset": preset, "cards": cards.split() or None, **options}
        self.http, self.id = http, expect(201, http.post("/tables", json=body))["id"]
        self.path = f"/tables/{self.id}"

    def try_to_join(self, name=None, key=None, **more):
        headers = {"Idempotency-Key": key} if key else {}
        return self.http.post(f"{self.path}/players", json={"name": name, **more}, headers=headers)

    def join(self, name=None, **more):
        return Guest(self.http, expect(201, self.try_to_join(name, **more)))

    def seat(self, count):
        return [self.join() for _ in range(count)]

    def deal(self, *amounts):
        """Seat a player for each amount, and have them all bet."""
        guests = self.seat(len(amounts))
        for guest, amount in zip(guests, amounts, strict=True):
            guest.bet(amount)
        return guests

    def play_round(self, *guests, **bet):
        """Each bets the least and takes no card. Returns the table after the settlement."""
        for guest in guests:
            table = guest.bet(**bet)["table"]
        while table["turn"]:
            guest = next(guest for guest in guests if guest.seat == table["turn"])
            table = guest.do(_NO_CARD[table["status"]])["table"]
        return table

    def shoe(self, number):
        return expect(200, self.http.get(f"{self.path}/shoes/{number}"))

    @property
    def state(self):
        return expect(200, self.http.get(self.path))


_NO_CARD = {"playing": "stand", "choosing_ace": "ace-1", "offering_insurance": "decline-insurance"}


def expect(status, reply):
    assert reply.status_code == status, reply.text
    return reply.json()


def refusal(reply):
    return reply.status_code, reply.json()["code"]


def ranks(hand):
    return " ".join(card["rank"] for card in hand["cards"])


def of_boxes(round_, field):
    return [box[field] for box in round_["boxes"]]


def of_players(table, field):
    return [player[field] for player in table["players"]]


def events(stream):
    """Each event of a streaming reply, as its name, its id and its data."""
    fields, deadline = {}, time.monotonic() + 40
    for line in stream.iter_lines():
        assert time.monotonic() < deadline  # its comments would keep a timeout from ever coming
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line and "event" in fields:
            yield fields["event"], fields.get("id"), json.loads(fields["data"])
            fields = {}
