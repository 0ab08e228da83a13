"""The wire contract of the blackjack service, as Pydantic models."""

from blackjack_schemas.advice import AdviceRequest, HandAdvice
from blackjack_schemas.betting import Betting, price
from blackjack_schemas.cards import Card
from blackjack_schemas.counting import AtCount, add_by_count
from blackjack_schemas.effects import Effects, EffectsRequest
from blackjack_schemas.fairness import Fairness
from blackjack_schemas.games import (
    AceChoice,
    Dealer,
    GameState,
    Hand,
    InsuranceBet,
    NewGame,
    Result,
)
from blackjack_schemas.health import Health
from blackjack_schemas.matches import (
    MatchReview,
    MatchState,
    NewMatch,
    OpenGames,
    Score,
    SettledGames,
    Situation,
    Step,
)
from blackjack_schemas.odds import (
    Advice,
    Chart,
    Decision,
    Grade,
    GradeRequest,
    Mistake,
    Odds,
    OddsRequest,
    Review,
)
from blackjack_schemas.problems import Clash, FieldError, Problem
from blackjack_schemas.removed import ShoeChoice
from blackjack_schemas.rules import RuleOverrides, Rules, RulesChoice, Table
from blackjack_schemas.simulations import NewSimulation, Play, Simulation

__all__ = [
    "AceChoice",
    "Advice",
    "AdviceRequest",
    "AtCount",
    "Betting",
    "Card",
    "Chart",
    "Clash",
    "Dealer",
    "Decision",
    "Effects",
    "EffectsRequest",
    "Fairness",
    "FieldError",
    "GameState",
    "Grade",
    "GradeRequest",
    "Hand",
    "HandAdvice",
    "Health",
    "InsuranceBet",
    "MatchReview",
    "MatchState",
    "Mistake",
    "NewGame",
    "NewMatch",
    "NewSimulation",
    "Odds",
    "OddsRequest",
    "OpenGames",
    "Play",
    "Problem",
    "Result",
    "Review",
    "RuleOverrides",
    "Rules",
    "RulesChoice",
    "Score",
    "SettledGames",
    "ShoeChoice",
    "Simulation",
    "Situation",
    "Step",
    "Table",
    "add_by_count",
    "price",
]
