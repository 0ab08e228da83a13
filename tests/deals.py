"""Ways to set up a game in a test."""

import dataclasses
import random

from hypothesis import strategies as st

from blackjack_schemas.cards import read_card
from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Setup, replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import OPTIONS, PRESETS, Rules, RulesClashError


def rules_of(preset="lab", **options):
    return dataclasses.replace(PRESETS[preset], **options)


def played(rules, cards, moves="", seed="seed"):
    script = tuple(ScriptedCard(*read_card(card)) for card in cards.split())
    return replay(Setup(rules, seed, True, script), map(Move, moves.split()))


def random_rules(chance):
    """Any legal set of rules, drawn from the options themselves."""
    options = {option: chance.choice(values) for option, values in OPTIONS.items()}
    if chance.random() < 0.6:  # the extremes are where faults hide
        options["decks"] = chance.choice([None, 1])
    # Nearly every draw needs the standard deal, so a fifth give way instead of being served.
    gives_way = chance.random() < 0.2
    if gives_way:
        options["deal"] = Rules().deal
    while True:
        try:
            return Rules(**options)
        except RulesClashError as error:
            clash = chance.choice(error.clashes)
        if gives_way:
            options[clash.option] = getattr(Rules(), clash.option)
        else:
            options[clash.needs] = clash.needed


def keen_move(chance, moves):
    """A random open move that favours splitting, to reach the rare corners."""
    return "split" if "split" in moves and chance.random() < 0.8 else chance.choice(moves)


chances = st.integers(0, 2**32).map(random.Random)
