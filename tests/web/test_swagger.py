import json

from playwright.sync_api import expect


def block_of(page, operation):
    return page.locator(f".opblock[id$='-{operation}']")


def toggle(block):
    block.locator(".opblock-summary-control").dispatch_event("click")


def opened(page, operation):
    block = block_of(page, operation)
    if "is-open" not in block.get_attribute("class"):
        for other in page.locator(".opblock.is-open").all():
            toggle(other)  # each open one makes every step slower
        toggle(block)
        if "cancel" not in block.locator(".try-out__btn").first.get_attribute("class"):
            block.locator(".try-out__btn").dispatch_event("click")
    return block


def execute(page, operation, example=None):
    """Send an operation as Swagger UI has filled it in, and return the reply."""
    block = opened(page, operation)
    if example is not None:
        block.locator(".examples-select select").first.select_option(label=example)
    with page.expect_response(lambda reply: reply.request.resource_type == "fetch") as sent:
        block.locator(".execute").dispatch_event("click")
    assert sent.value.ok, sent.value.text()
    expect(block.locator(".execute")).to_be_enabled()
    expect(block.locator(".live-responses-table")).to_be_attached()
    return json.loads(sent.value.text())


def examples_of(page, operation):
    options = opened(page, operation).locator(".examples-select select").first.locator("option")
    expect(options.first).to_be_attached()
    return options.all_text_contents()


def test_examples_alone_play_a_game_a_match_and_a_table_even_after_an_id_was_typed(visit):
    page = visit("/docs/")
    opened(page, "stand").locator("[data-param-name=id] input").fill("typed-by-hand")
    game = execute(page, "create_game")
    assert execute(page, "stand")["id"] == game["id"]

    execute(page, "create_match")
    titles = [title for title in examples_of(page, "step_match") if "casino" not in title]
    steps = [execute(page, "step_match", title) for title in titles]
    assert steps[-1]["status"] == "finished"

    for operation in ("create_table", "join_table"):
        execute(page, operation)
    assert execute(page, "bet")["table"]["status"] == "playing"


def bodies(http, path):
    operation = http.get("/openapi.json").json()["paths"][path]["post"]
    examples = operation["requestBody"]["content"]["application/json"]["examples"].values()
    return {example["summary"]: example["value"] for example in examples}


def test_each_casino_match_has_a_step_that_fits(http):
    matches, steps = (
        [body for title, body in bodies(http, path).items() if "casino" in title]
        for path in ("/matches", "/matches/{id}/moves")
    )
    assert matches
    for match, step in zip(matches, steps, strict=True):
        created = http.post("/matches", json=match).json()
        assert http.post(f"/matches/{created['id']}/moves", json=step).is_success


def test_each_table_has_a_bet_that_fits(http):
    bets = bodies(http, "/players/{id}/bet").values()
    for title, terms in bodies(http, "/tables").items():
        table = http.post("/tables", json=terms).json()
        player = http.post(f"/tables/{table['id']}/players").json()
        replies = (http.post(f"/players/{player['id']}/bet", json=bet) for bet in bets)
        assert any(reply.is_success for reply in replies), title


def test_each_casino_move_is_named_by_a_deal_that_opens_it(http):
    for move in ("double", "split", "surrender", "insure"):
        [deal] = [body for title, body in bodies(http, "/games").items() if move[:5] in title]
        game = http.post("/games", json=deal).json()
        assert http.post(f"/games/{game['id']}/{move}").json()["history"] == [move]
