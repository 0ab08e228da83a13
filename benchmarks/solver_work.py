"""What `benchmarks.solver` measures. Each part needs a new process, and prints its figures."""

import json
import random
import re
import sys
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import median

from benchmarks.ratios import seconds
from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.described import describe
from blackjack_service.odds.effects import effect_shoes
from blackjack_service.odds.grading import grade
from blackjack_service.odds.shoes import CARD_VALUES, NOTHING, Removed
from blackjack_service.odds.solution import best_ev, solve
from blackjack_service.rules.cards import DECK, count_values
from blackjack_service.rules.options import PRESETS

CASINO = PRESETS["casino"]
HANDS = [hand for hand in combinations_with_replacement(CARD_VALUES, 2) if hand != (1, 10)]
chance = random.Random(0)


def new_shoe() -> Removed:
    return count_values(card.value for card in chance.sample(DECK * 4, 100))


def advise(hand: tuple[int, ...], up: int) -> None:
    advice_for(describe(CASINO, hand, up, new_shoe()))


def evs() -> dict[str, float]:
    cold = seconds(lambda: best_ev(CASINO))
    others = [seconds(partial(best_ev, CASINO, new_shoe())) for _ in range(3)]
    effects = seconds(lambda: [best_ev(CASINO, shoe) for shoe in effect_shoes(CASINO, NOTHING)])
    advice = [seconds(partial(advise, hand, up)) for hand in HANDS for up in CARD_VALUES]
    return {
        "ev": cold,
        "another shoe": median(others),
        "effects": effects,
        "median advice": median(advice),
        "slowest advice": max(advice),
    }


def solution() -> dict[str, float]:
    cold = seconds(lambda: solve(CASINO))
    best = solve(CASINO).best
    return {"solution": cold, "grade": seconds(lambda: grade(CASINO, best.chart, best.plan))}


def memory() -> dict[str, float]:
    def peak_after(shoes: int) -> float:
        for _ in range(shoes):
            solve(CASINO, new_shoe())
            for _ in range(10):
                advise(chance.choice(HANDS), chance.choice(CARD_VALUES))
        # Not `ru_maxrss`, which starts from the parent's peak.
        return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024

    return {"early": peak_after(10), "late": peak_after(90)}


if __name__ == "__main__":
    print(json.dumps({"evs": evs, "solution": solution, "memory": memory}[sys.argv[1]]()))
