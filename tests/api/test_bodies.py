"""Request bodies: the many forms that are accepted, and the errors for the rest."""

import asyncio
import json
import re
import socket
from http.client import HTTPConnection

import httpx
import pytest

from blackjack_service.api import bodies
from blackjack_service.app import create_app
from blackjack_service.settings import Settings

CASINO = '{"preset": "casino", "cards": ["K♥", 5, 9, 5]}'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("label", [None, "application/x-www-form-urlencoded", "text/plain"])
def test_any_encoding_under_any_content_type(http, encoding, label):
    headers = {"Content-Type": label} if label else {}
    game = http.post("/games", content=f"{CASINO}\r\n".encode(encoding), headers=headers).json()
    assert game["hands"][0]["cards"][0] == {"rank": "K", "suit": "hearts", "value": 10}


@pytest.mark.parametrize(
    "body",
    [b"", b" \n", b"{}", b"null", b"\xef\xbb\xbf", b'{"preset":null,"rules":null,"cards":[]}'],
)
def test_no_body_deals_the_lab_game(http, body):
    game = http.post("/games", content=body).json()
    assert (game["rules"]["deal"], game["fairness"]["source"]) == ("one_card", "server")


def test_letter_case_and_spelling_of_names_and_values(http):
    rules = {
        "Ties": " Dealer-Unless-21",
        "DECKS": "2",
        "dealer-hits-soft-17": "True",
        "max_hands": 2.0,
    }
    game = http.post("/games", json={"Preset": "Sutton_Barto", "Rules": rules}).json()
    expected = {"ties": "dealer_unless_21", "decks": 2, "dealer_hits_soft_17": True, "max_hands": 2}
    assert expected.items() <= game["rules"].items()


@pytest.mark.parametrize(
    ("written", "rank", "suit"),
    [
        *[(7, "7", "clubs"), ("7", "7", "clubs"), (11, "J", "clubs"), ("13", "K", "clubs")],
        *[(1, "A", "clubs"), ("ace", "A", "clubs"), ("T", "10", "clubs"), ("k", "K", "clubs")],
        *[("10h", "10", "hearts"), ("K♥", "K", "hearts"), ("Q♠\ufe0f", "Q", "spades")],
        *[("AS", "A", "spades"), (" Jack of Diamonds ", "J", "diamonds"), ("ace s", "A", "spades")],
        *[('"A"', "A", "clubs"), ("“Kh”", "K", "hearts")],
    ],
)
def test_cards_as_people_write_them(http, written, rank, suit):
    card = http.post("/games", json={"cards": [written]}).json()["hands"][0]["cards"][0]
    assert (card["rank"], card["suit"]) == (rank, suit)


def test_a_number_seeds_like_its_text(http):
    games = [http.post("/games", json={"seed": s}).json() for s in (2**200, str(2**200), 0, "0")]
    commitments = [game["fairness"]["commitment"] for game in games]
    assert commitments[0] == commitments[1] != commitments[2] == commitments[3]


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b"{preset: casino}", 400, "line 1 column 2"),
        (b'{"seed": 1,}', 400, "Remove any comma"),
        (b'{"cards": [1, 2,\n ]}', 400, "Remove any comma"),
        ('{"seed": "é♥" // mine\n}'.encode(), 400, "no comments"),
        (b'{\r\n /* mine */ "seed": 1}', 400, "no comments"),
        (b'# mine\n{"seed": 1}', 400, "no comments"),
        (b'{"seed": 1} // mine', 400, "no comments"),
        (b'{"seed": NaN}', 400, "no NaN"),
        (b'{"seed": -Infinity}', 400, "no NaN"),
        (b'{"rules": {"peek": True}}', 400, "lower case"),
        (b"{'seed': 1}", 400, "double quotes"),
        ("{“seed”: 1}".encode(), 400, "double quotes"),
        (b'{"preset": casino}', 400, "double quotes"),
        (b'{"seed": 1 "preset": "lab"}', 400, "expected `,` or `}`"),
        (b'{"seed": 1', 400, "EOF"),
        (b'{"decks": 6}', 422, "belongs in `rules.decks`"),
        (b'{"Max-Hands": 2}', 422, "belongs in `rules.max_hands`"),
        (b"preset=casino", 400, "not JSON"),
        (b'{"seed": "\xff"}', 400, "UTF-8"),
        (b'{"seed": "\\ud800"}', 400, "not JSON"),
        (b'{"seed": "\xed\xa0\x80"}', 400, "UTF-8"),
        (b'{"seed": %s}' % (b"9" * 5000), 400, "out of range"),
        (b'{"seed": %s}' % (b"9" * 4000), 422, "256 characters"),
        (b'{"cards": [%s]}' % (b"9" * 4000), 422, "`cards[0]`"),
        (b'{"rules": {"decks": 1e999}}', 422, "from 1 to 8"),
        (b"[" * 50_000, 413, "200 levels"),
        (b'{"rules":' * 199 + b"1" + b"}" * 199, 422, "not a known field"),
        (b" " * 200_000, 413, "131,072 bytes"),
        (b"[]", 422, "not a JSON object"),
        (
            b'{"prest": "casino"}',
            422,
            '"prest" is not a known field: use preset, rules, seed, cards',
        ),
        (b'{"seed": 1, "Seed": 2}', 422, "twice"),
        (b'{"preset": "vegas"}', 422, "lab, sutton-barto, casino"),
        (b'{"rules": {"deks": 1}}', 422, "use decks, deal"),
        (b'{"rules": {"decks": true}}', 422, "`rules.decks`: true is not"),
        (b'{"rules": {"decks": 9}}', 422, "from 1 to 8, or null"),
        (b'{"rules": {"peek": 1}}', 422, "true or false"),
        (b'{"rules": {"double": null}}', 422, "none, any, 9-11, 10-11"),
        (b'{"rules": {"double": false}}', 422, "none, any, 9-11, 10-11"),
        (b'{"rules": {"surrender": []}}', 422, "none, late"),
        (b'{"seed": true}', 422, "`seed`"),
        (b'{"seed": ""}', 422, "`seed`"),
        (b'{"cards": [7, true]}', 422, "`cards[1]`: true is not a card"),
        (b'{"cards": [14]}', 422, "1 to 13"),
        (b'{"cards": "7,8"}', 422, "list"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused_with_its_cause(http, body, status, says):
    refusal = http.post("/games", content=body)
    assert refusal.status_code == status
    assert says in refusal.json()["detail"]
    assert ("double quotes" in refusal.text) <= (
        says in ("double quotes", "not JSON", "line 1 column 2")
    )
    assert len(refusal.content) < 800


def test_a_large_body_of_lists_is_refused_before_they_are_built(http):
    refusal = http.post("/matches/x/moves", content=b"[" + b"[]," * 500_000 + b"1]")
    assert (refusal.status_code, "4,096 lists" in refusal.text) == (413, True)


def test_brackets_in_text_are_not_nesting(http):
    assert http.post("/games", json={"seed": '\\"' + "[{" * 50}).status_code == 201


@pytest.mark.parametrize("body", [None, {}, {"value": True}, {"value": 10}, {"value": None}])
def test_an_ace_counts_only_1_or_11(http, body):
    game = http.post("/games", json={"cards": ["A"]}).json()
    refusal = http.post(f"/games/{game['id']}/choose-ace", json=body)
    assert (refusal.status_code, refusal.json()["detail"][:7]) == (422, "`value`")
    assert re.search("1(,| or) 11", refusal.json()["detail"])


@pytest.mark.parametrize("body", ["value=11", "{value: 11}", '{"value": 11', "11"])
@pytest.mark.parametrize(
    ("path", "ending"),
    [
        ("/games/x/choose-ace", 'route: {"value": 1}'),
        ("/players/x/choose-ace", 'route: {"value": 1}'),
        ("/players/x/bet", 'route: {"amount": 10}'),
        ("/tables/x/players", 'route: {"name": "north"}'),
    ],
)
def test_a_body_that_is_no_json_object_gets_its_own_routes_example(http, path, ending, body):
    detail = http.post(path, content=body).json()["detail"]
    assert detail.endswith(ending)
    assert "preset" not in detail


def test_every_post_has_a_short_example_or_needs_no_body(http):
    endings = {
        path: http.post(path.format(id="x"), content="?").json()["detail"].partition("1. ")[2]
        for path in re.findall(r"^POST +(\S+)", http.get("/help/routes").text, re.M)
    }
    assert endings["/games/{id}/hit"] == "This route needs no body."
    for path, ending in endings.items():
        assert re.fullmatch(r"This route needs no body.|An example .{20,120}", ending), path


def test_a_plain_move_ignores_no_field(http):
    path = http.post("/games", json={"cards": [2, 2]}).headers["location"]
    assert http.post(f"{path}/hit", json={"times": 2}).status_code == 422
    assert http.post(f"{path}/hit", json={}).json()["version"] == 1


@pytest.mark.parametrize("path", ["/games", "/games/x/hit", "/matches/x/moves"])
def test_an_endless_chunked_body_is_cut_off(live, path):
    with socket.create_connection(("127.0.0.1", live.port), timeout=20) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n".encode()
        )
        with pytest.raises(ConnectionError):
            connection.sendall((b"4000\r\n" + b" " * 0x4000 + b"\r\n") * 4000)
        head, _, body = connection.recv(4096).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert json.loads(body)["code"] == "body_too_large"


def test_a_client_that_sends_everything_first_still_gets_its_413(live):
    connection = HTTPConnection("127.0.0.1", live.port, timeout=20)
    connection.request("POST", "/games", b" " * 20_000_000)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_body_that_stalls_gets_408(monkeypatch):
    async def stalling():
        yield b"{"
        await asyncio.Event().wait()

    async def post():
        transport = httpx.ASGITransport(create_app(Settings()))
        async with httpx.AsyncClient(transport=transport, trust_env=False) as http:
            return await http.post("http://test/games", content=stalling())

    monkeypatch.setattr(bodies, "MAX_SECONDS", 0.01)
    assert asyncio.run(post()).json()["code"] == "body_too_slow"


@pytest.mark.parametrize(
    "headers",
    [
        {"Content-Length": "26"},
        {"Content-Length": "26", "Upgrade": "h2c"},
        {"Transfer-Encoding": "chunked", "Upgrade": "h2c"},
    ],
)
@pytest.mark.parametrize("path", ["/games", "/odds", "/games/x/hit"])
def test_a_body_that_the_server_lost_is_not_taken_for_the_default(http, path, headers):
    assert http.post(path, headers=headers).json()["code"] == "unreadable_body"


@pytest.mark.parametrize(
    ("chunks", "status"),
    [([b'{"rules": ', b'{"decks": 9}}'], 422), ([b" " * 200_000], 413), ([], 201)],
)
def test_over_http2_a_body_needs_no_header_to_announce_it(chunks, status):
    app = create_app(Settings())

    async def as_http2(scope, receive, send):
        headers = [header for header in scope["headers"] if header[0] != b"transfer-encoding"]
        await app(scope | {"http_version": "2", "headers": headers}, receive, send)

    async def post():
        async def body():
            for chunk in chunks:
                yield chunk

        transport = httpx.ASGITransport(as_http2)
        async with httpx.AsyncClient(transport=transport, trust_env=False) as http:
            return await http.post("http://test/games", content=body())

    assert asyncio.run(post()).status_code == status


def test_an_empty_chunked_body_is_no_body(http):
    assert http.post("/games", headers={"Transfer-Encoding": "chunked"}).status_code == 201


def test_each_wrong_field_is_named_for_programs(http):
    errors = http.post("/games", json={"rules": {"decks": 9}, "cards": [2, "x"]}).json()["errors"]
    assert [error["field"] for error in errors] == [["rules", "decks"], ["cards", 1]]
