"""What an environment's wrappers make of one observation."""

from copy import copy
from typing import Any

import gymnasium
from gymnasium.vector import VectorEnv, VectorObservationWrapper, VectorWrapper
from gymnasium.vector.utils import concatenate, create_empty_array, iterate
from gymnasium.wrappers import NormalizeObservation, vector

AnyEnv = gymnasium.Env[Any, Any] | VectorEnv[Any, Any, Any]


def as_wrapped(observation: Any, env: AnyEnv) -> Any:
    """The observation as `env` would show it. For a vector, that is one sub-environment's part."""
    if not isinstance(env, gymnasium.Wrapper | VectorWrapper):
        return observation
    observation = as_wrapped(observation, env.env)
    if isinstance(env, NormalizeObservation | vector.NormalizeObservation):
        env = copy(env)
        env.update_running_mean = False  # made-up observations must not shift its statistics
    if isinstance(env, gymnasium.ObservationWrapper):
        return env.observation(observation)
    if isinstance(env, vector.VectorizeTransformObservation):
        return env.wrapper.observation(observation)
    if isinstance(env, VectorObservationWrapper):
        return _through_a_batch(observation, env)
    if env.observation_space != env.env.observation_space:
        raise TypeError(f"{type(env).__name__} needs more than one hand to make an observation")
    return observation


def _through_a_batch(observation: Any, env: VectorObservationWrapper) -> Any:
    space, width = env.env.single_observation_space, env.num_envs
    empty: Any = create_empty_array(space, width)
    batch = concatenate(space, [observation] * width, empty)
    return next(iterate(env.observation_space, env.observations(batch)))
