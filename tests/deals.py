"""Ways to set up a game in a test."""

import dataclasses
import random

from hypothesis import strategies as st

from blackjack_schemas.cards import read_card
from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Setup, replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import PRESETS, Rules


def rules_of(preset="lab", **options):
    return dataclasses.replace(PRESETS[preset], **options)


def played(rules, cards, moves="", seed="seed"):
    script = tuple(ScriptedCard(*read_card(card)) for card in cards.split())
    return replay(Setup(rules, seed, True, script), map(Move, moves.split()))


def random_rules(chance):
    """Any legal set of rules."""

    def pick(*values):
        return chance.choice(values)

    options = {
        "decks": pick(None, None, 1, 1, chance.randint(2, 8)),
        "aces": pick("chosen", "flexible", "low"),
        "ties": pick("push", "dealer_unless_21", "dealer"),
        "blackjack_pays": pick("1:1", "6:5", "3:2", "2:1"),
    }
    flags = "dealer_hits_soft_17 auto_stand_21 double_after_split resplit_aces hit_split_aces"
    options |= {flag: pick(False, True) for flag in flags.split()}
    if chance.random() < 0.8:
        options |= {
            "deal": "standard",
            "aces": "flexible",
            "naturals": pick("none", "player", "both", "both"),
            "double": pick("none", "any", "any", "9-11", "10-11"),
            "max_hands": pick(1, 2, 3, 4, 4),
            "surrender": pick("none", "late"),
        }
    if options.get("naturals") == "both":
        options |= {"peek": pick(False, True), "insurance": pick(False, True)}
    return Rules(**options)


def keen_move(chance, moves):
    """A random open move that favours splitting, to reach the rare corners."""
    return "split" if "split" in moves and chance.random() < 0.8 else chance.choice(moves)


chances = st.integers(0, 2**32).map(random.Random)
