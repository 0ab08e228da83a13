"""A learner at the drill, who sees only what the page shows."""

from playwright.sync_api import expect

from tests.web.pages import named, open_options

# Seeds the choice of questions, and skips the 0.6 seconds that guard against a double press.
_SEEDED_AND_QUICK = """{
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) =>
        ms === 600 ? queueMicrotask(work) : later(work, ms, ...rest);
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}"""

# Plays by the chart and its plays, except in the cells of `mistakes`. Returns what happened.
_ANSWER = """async ({ times, chart, plays, mistakes }) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (selector) => document.querySelector(selector).textContent;
    const values = (place) => all(`${place} .card:not(.back, .place)`).map((card) => {
        const rank = card.ariaLabel.split(" ")[0];
        return rank === "ace" ? "A" : Number(rank) ? rank : "10";
    });
    const press = async (move) => {
        document.querySelector(`#controls [name=${move}]`).click();
        await new Promise((resume) => setTimeout(resume));
    };
    const log = [];
    while (log.length < times) {
        const open = all(":is(#moves, #answers) [aria-disabled=false]").map((each) => each.name);
        const [cards, [column = "none"]] = [values("#hands"), values("#dealer")];
        const total = document.querySelector("#hands .badge")?.textContent.trim() ?? "0";
        const kind = open.includes("ace-1") ? "ace on " : total.startsWith("soft") ? "" : "hard ";
        const row = open.includes("insure") ? "insurance"
            : open.includes("split") ? `pair ${cards[0]}` : kind + total;
        const count = Number(text("#banner").match(/count (\\S+)/)?.[1].replace("−", "-"));
        const applying = plays.filter((play) => play.row === row && play.column === column
            && count >= (play.from ?? -99) && count < (play.below ?? 99));
        const cell = `${row} v ${column}`;
        const liked = [mistakes[cell], ...applying.flatMap((p) => p.moves), ...chart[row][column]];
        const move = liked.find((each) => open.includes(each));
        await press(move);
        const [verdict, banner] = [text("#verdict"), text("#banner")];
        log.push({ cell, count, move, verdict, banner });
        if (!verdict.startsWith("✓")) await press("next");
    }
    return log;
}"""


def open_drill(visit, preset="Lab", options=None, before=lambda page: None, **visiting):
    def prepare(page):
        page.context.add_init_script(_SEEDED_AND_QUICK)
        before(page)

    page = visit("/drill", before=prepare, **visiting)
    named(page, preset).click()
    for name, label in (options or {}).items():
        open_options(page)
        page.locator(f"#{name}").select_option(label=label)
    return asking(page)


def asking(page):
    expect(page.locator("#hands .card").first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    return page


def answer(page, times, chart, plays=(), mistakes=None):
    learner = {"times": times, "chart": chart, "plays": plays, "mistakes": mistakes or {}}
    return page.evaluate(_ANSWER, learner)


def wrong_answers(log):
    return [each for each in log if not each["verdict"].startswith("✓")]
