import json
import re
import subprocess

import httpx


def test_a_404_leads_to_a_list_of_every_route(http):
    assert "GET /help" in http.get("/nowhere").json()["detail"]
    assert "GET /help/routes" in http.get("/help").text
    routes = http.get("/help/routes")
    listed = {tuple(line.split()[:2]) for line in routes.text.splitlines()}
    paths = http.get("/openapi.json").json()["paths"]
    assert listed == {(method.upper(), path) for path in paths for method in paths[path]}
    assert routes.headers["content-type"].startswith("text/plain")


def test_the_guide_leads_with_the_lab_game_and_fits_one_screen(http):
    guide = http.get("/help")
    lines = guide.text.splitlines()
    assert lines[2] == "Deal a game, take a card, and stand:"
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert guide.headers["content-type"].startswith("text/plain")


def test_its_commands_work_as_pasted(live, need):
    guide = httpx.get(f"{live.url}/help").text
    commands = "\n".join(re.findall(r"^  ((?:\w+=|curl ).*)", guide, re.M))
    need("curl")
    printed = subprocess.check_output([need("bash"), "-c", commands], text=True)
    hit, advice, stood, ace, casino = map(json.loads, printed.splitlines())
    assert (hit["version"], advice["best"], stood["result"]["net"]) == (1, "stand", 1)
    assert (ace["history"], casino["rules"]["decks"]) == (["ace-11"], 2)


def test_a_strange_host_stays_text_in_the_commands(http):
    guide = http.get("/help", headers={"Host": "a$(b)"}).text
    assert "a$(b)" not in guide.replace("'http://a$(b)'", "")
