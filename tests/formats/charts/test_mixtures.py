"""A random chart, written in a random mixture of forms, is read back as it was meant."""

import csv
import io
from functools import partial
from itertools import groupby
from random import Random

import pytest

from blackjack_schemas.odds import UP_CARDS
from blackjack_service.formats.text import FormatError

WORDS = "Two Three Four Five Six Seven Eight Nine Ten Ace"
DEALER_CARDS = [
    [*zip(UP_CARDS, UP_CARDS, strict=True)],
    [*zip([*"23456789T", "11"], UP_CARDS, strict=True)],
    [*zip(WORDS.split(), UP_CARDS, strict=True)],
    [*zip(map(str, range(1, 11)), ["A", *UP_CARDS[:-1]], strict=True)],
    [*zip([*UP_CARDS[:-1], *"JQKA"], [*UP_CARDS[:-1], "10", "10", "10", "A"], strict=True)],
]
MEANINGS = ["hit", "stand", "double hit", "double stand", "surrender hit", "split"]
SPELLINGS = ["H S D Ds R P", "h s dh ds rh sp", "Hit Stand Double Double/Stand Surrender Split"]
LABELS = {
    "hard": ["{n}", "hard{n}", "H{n}", "Hard {n}"],
    "soft": ["A,{card}", "A{card}", "A-{card}", "soft{n}", "Soft {n}", "{n}S", "S{n}"],
    "pair": [
        "{card},{card}",
        "{card}{card}",
        "{card}|{card}",
        "{card}-{card}",
        "split{card}",
        "P{total}",
    ],
}


@pytest.fixture
def read(read):
    return partial(read, auto_stand_21=False)


def random_chart(chance):
    def cells(meanings):
        return {column: chance.choice(meanings).split() for column in UP_CARDS}

    fixed = {**dict.fromkeys(range(4, 8), "hit"), **dict.fromkeys(range(18, 22), "stand")}
    chart = {f"hard {n}": cells([fixed[n]] if n in fixed else MEANINGS[:3]) for n in range(4, 22)}
    chart |= {f"hard {n}": cells([*MEANINGS[:2], MEANINGS[4]]) for n in (15, 16)}
    chart |= {f"soft {n}": cells(MEANINGS[: 1 if n == 12 else 4]) for n in range(12, 22)}
    return chart | {f"pair {card}": cells([*MEANINGS[:3], "split"]) for card in UP_CARDS}


def label(row, form):
    kind, name = row.split()
    if kind == "pair":
        return form.format(card=name, total="A" if name == "A" else 2 * int(name))
    return form.format(n=name, card=int(name) - 11)


def hands_of(chart, chance):
    """Each row as its kind, its label and its cells, and whether the labels need their kinds."""
    bare = chance.random() < 0.4
    forms = {kind: chance.choice(forms) for kind, forms in LABELS.items()}
    if bare:
        forms = {"hard": "{n}", "soft": "{n}", "pair": chance.choice(["{card}", "{total}"])}
    spelling = dict(zip(MEANINGS, chance.choice(SPELLINGS).split(), strict=True))
    implied = ["soft 12", *(f"hard {n}" for n in (4, 5, 6, 7, 18, 19, 20, 21))]
    left_out = implied[: chance.choice([1, 2, len(implied)])]
    apart = not bare and chance.random() < 0.3

    hands, surrenders = [], []
    for row, cells in chart.items():
        if apart and row in ("hard 15", "hard 16"):
            says = {column: "NY"["surrender" in moves] for column, moves in cells.items()}
            surrenders.append(("surrender", f"surrender{row[5:]}", says))
            cells = {column: moves[-("surrender" in moves) :] for column, moves in cells.items()}
        if row not in left_out:
            written = {column: spelling[" ".join(moves)] for column, moves in cells.items()}
            hands.append((row[:4], label(row, forms[row[:4]]), written))
    return [*hands, *surrenders][:: chance.choice([1, -1])], bare


def laid_out(chart, chance):
    hands, bare = hands_of(chart, chance)
    cards = chance.choice(DEALER_CARDS)
    layout = chance.choice(["grid", "transposed", "listing"])
    in_sections = (bare or chance.random() < 0.2) and chance.random() < 0.5
    lead = 2 if bare and not in_sections else 1

    def table(hands):
        names = ["kind", "hand"][-lead:]
        if layout == "listing":
            lines = [[*hand[:2][-lead:], card, hand[2][c]] for hand in hands for card, c in cards]
            lines = [[*names, "dealer", "move"], *lines]
            return [[x[-2], *x[:-2], x[-1]] for x in lines] if dealer_first else lines
        grid = [[*names, *(card for card, _ in cards)]]
        grid += [[*hand[:2][-lead:], *(hand[2][column] for _, column in cards)] for hand in hands]
        return grid if layout == "grid" else [list(line) for line in zip(*grid, strict=True)]

    dealer_first = chance.random() < 0.3
    if not in_sections:
        return table(hands)
    sections = groupby(hands, lambda hand: hand[0])
    return [line for kind, part in sections for line in ([f"{kind} hands"], *table(list(part)), [])]


def saved(lines, chance):
    style = chance.choice(["csv", ";", "\t", ", ", ",", "  ", "markdown"])
    if style == "csv":
        csv.writer(text := io.StringIO()).writerows(lines)
        body = text.getvalue()
    elif style == "markdown":
        escaped = ([cell.replace("|", "\\|") for cell in line] for line in lines)
        body = "".join(f"| {' | '.join(line)} |\n" for line in escaped)
    else:
        body = "".join(style.join(line) + "\n" for line in lines)
    title = chance.choice(["", "# My chart\n\n", "6 decks, dealer hits soft 17\n"])
    key = chance.choice(["", "\nH = hit, S = stand, D = double, P = split\n"])
    return (title + body + key).encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize("seed", range(40))
def test_any_mixture_is_read_rightly_and_a_garbled_cell_never_changes_it_in_silence(read, seed):
    chance = Random(seed)
    chart = random_chart(chance)
    lines, state = laid_out(chart, chance), chance.getstate()
    clean, notes = read(saved(lines, chance))
    assert clean == chart

    line = chance.choice([line for line in lines if line])
    line[chance.randrange(len(line))] = chance.choice(["", "?", "zz", "99 problems"])
    chance.setstate(state)
    try:
        garbled = read(saved(lines, chance))
    except FormatError:
        return
    assert garbled.chart == chart or set(garbled.notes) - set(notes)
