"""Gymnasium environments backed by the service. Importing this registers `BlackjackService-v1`."""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError('The environments need the extra: pip install ".[gym]"') from missing

from blackjack_client.gym.charts import chart_from_policy
from blackjack_client.gym.observations import Seen
from blackjack_client.gym.setup import ACTIONS
from blackjack_client.gym.single import BlackjackEnv
from blackjack_client.gym.vector import BlackjackVectorEnv

__all__ = ["ACTIONS", "BlackjackEnv", "BlackjackVectorEnv", "Seen", "chart_from_policy"]

gymnasium.register(
    "BlackjackService-v1",
    entry_point="blackjack_client.gym:BlackjackEnv",
    vector_entry_point="blackjack_client.gym:BlackjackVectorEnv",
)
