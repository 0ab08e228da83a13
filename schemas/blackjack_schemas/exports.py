"""The names that `blackjack_schemas` offers."""

from blackjack_schemas.adjusted import GroupSums, add_sums
from blackjack_schemas.advice import (
    AdviceRequest,
    HandAdvice,
    PlayerAdvice,
    PlayerDecision,
    PlayerReview,
)
from blackjack_schemas.betting import Betting, price
from blackjack_schemas.cards import Card
from blackjack_schemas.cells import Cell, CellForm, Cells, CellsRequest, ExampleHand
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
from blackjack_schemas.health import Capacity, Health
from blackjack_schemas.indices import Index, Indices, IndicesRequest, MoveAtCount, NearIndex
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
from blackjack_schemas.ramps import Spread, best_ramp
from blackjack_schemas.removed import ShoeChoice
from blackjack_schemas.rules import RuleOverrides, Rules, RulesChoice
from blackjack_schemas.shoes import SeatEntropy, ShoeRecord
from blackjack_schemas.simulations import Adjusted, EdgeAtCount, NewSimulation, Play, Simulation
from blackjack_schemas.tables import (
    Box,
    CashOut,
    NewBet,
    NewPlayer,
    NewRebuy,
    NewTable,
    PlayerRounds,
    PlayerState,
    SeatedPlayer,
    ShoeAfterRound,
    TableRound,
    TableShoe,
    TableState,
)
from blackjack_schemas.trips import Trip, TripPlan

__all__ = [
    "AceChoice",
    "Adjusted",
    "Advice",
    "AdviceRequest",
    "AtCount",
    "Betting",
    "Box",
    "Capacity",
    "Card",
    "CashOut",
    "Cell",
    "CellForm",
    "Cells",
    "CellsRequest",
    "Chart",
    "Clash",
    "Dealer",
    "Decision",
    "EdgeAtCount",
    "Effects",
    "EffectsRequest",
    "ExampleHand",
    "Fairness",
    "FieldError",
    "GameState",
    "Grade",
    "GradeRequest",
    "GroupSums",
    "Hand",
    "HandAdvice",
    "Health",
    "Index",
    "Indices",
    "IndicesRequest",
    "InsuranceBet",
    "MatchReview",
    "MatchState",
    "Mistake",
    "MoveAtCount",
    "NearIndex",
    "NewBet",
    "NewGame",
    "NewMatch",
    "NewPlayer",
    "NewRebuy",
    "NewSimulation",
    "NewTable",
    "Odds",
    "OddsRequest",
    "OpenGames",
    "Play",
    "PlayerAdvice",
    "PlayerDecision",
    "PlayerReview",
    "PlayerRounds",
    "PlayerState",
    "Problem",
    "Result",
    "Review",
    "RuleOverrides",
    "Rules",
    "RulesChoice",
    "Score",
    "SeatEntropy",
    "SeatedPlayer",
    "SettledGames",
    "ShoeAfterRound",
    "ShoeChoice",
    "ShoeRecord",
    "Simulation",
    "Situation",
    "Spread",
    "Step",
    "TableRound",
    "TableShoe",
    "TableState",
    "Trip",
    "TripPlan",
    "add_by_count",
    "add_sums",
    "best_ramp",
    "price",
]
