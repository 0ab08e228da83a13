"""The wire contract of the blackjack service, as Pydantic models."""

from blackjack_schemas.cards import Card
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
    Review,
)
from blackjack_schemas.problems import Problem
from blackjack_schemas.rules import RuleOverrides, Rules, RulesChoice, Table

__all__ = [
    "AceChoice",
    "Advice",
    "Card",
    "Chart",
    "Dealer",
    "Decision",
    "Fairness",
    "GameState",
    "Grade",
    "GradeRequest",
    "Hand",
    "Health",
    "InsuranceBet",
    "MatchReview",
    "MatchState",
    "Mistake",
    "NewGame",
    "NewMatch",
    "Odds",
    "OpenGames",
    "Problem",
    "Result",
    "Review",
    "RuleOverrides",
    "Rules",
    "RulesChoice",
    "Score",
    "SettledGames",
    "Situation",
    "Step",
    "Table",
]
