from playwright.sync_api import expect


def try_it_out(page, operation, status):
    block = page.locator(f"#operations-{operation}")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    block.get_by_role("button", name="Execute").click()
    reply = block.locator(".live-responses-table tbody")
    expect(reply.locator(".response-col_status")).to_have_text(str(status))
    return reply


def test_a_game_and_a_match_are_played_offline_without_typing(visit):
    page = visit("/docs/")
    try_it_out(page, "games-create_game", 201)
    expect(try_it_out(page, "games-hit", 200)).to_contain_text('"total": 15')
    expect(try_it_out(page, "odds-get_advice", 200)).to_contain_text('"best": "stand"')
    expect(try_it_out(page, "games-stand", 200)).to_contain_text('"outcome": "win"')
    try_it_out(page, "odds-get_odds", 200)
    try_it_out(page, "odds-grade_chart", 200)
    try_it_out(page, "matches-create_match", 201)
    try_it_out(page, "matches-step_match", 200)
