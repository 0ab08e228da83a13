"""Plot the player's edge at each Hi-Lo true count, and how often that count comes.

Needs a running service and matplotlib:

    python examples/edge_by_count.py --shoes 2000000 --picture edge.png
"""

import argparse

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from blackjack_client import Client
from blackjack_schemas import Simulation, price

SHOWN = range(-6, 9)
INK, PALE = "#1f5f8b", "#a9c4d8"


def plot(simulation: Simulation, path: str) -> None:
    entries = [entry for entry in simulation.by_count if entry.count in SHOWN]
    counts, flat = [entry.count for entry in entries], [price([entry]) for entry in entries]
    figure = Figure(figsize=(7, 5), layout="constrained")
    edge, often = figure.subplots(2, sharex=True, height_ratios=(3, 1))

    errors = [2 * (betting.stderr or 0) for betting in flat]
    edge.errorbar(counts, [betting.win_rate for betting in flat], errors, fmt="o-", color=INK)
    edge.axhline(0, color="grey", linewidth=0.8)
    edge.set_title(f"Six decks by basic strategy, over {simulation.games:,} rounds")
    edge.set_ylabel("player's edge, ± 2 standard errors")

    often.bar(counts, [entry.games / simulation.games for entry in entries], color=PALE)
    often.set(xticks=SHOWN, xlabel="Hi-Lo true count before the deal", ylabel="rounds")
    for panel in (edge, often):
        panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plot the edge by true count.")
    parser.add_argument("--shoes", type=int, default=2_000_000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--picture", default="edge.png")
    options = parser.parse_args()

    with Client() as client:
        simulation = client.simulate(options.shoes, "casino", seed=options.seed)
    print(f"With flat bets: {simulation.mean:+.6f} ± {simulation.stderr:.6f}")
    plot(simulation, options.picture)


if __name__ == "__main__":
    main()
