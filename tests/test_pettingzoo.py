"""The PettingZoo environment."""

import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import ALLOWED, EDITIONS

import uno_rules as uno
from uno_rules.pettingzoo import env
from uno_rules.testing._secrets import with_secrets_shuffled


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", EDITIONS)
def test_pettingzoos_own_tests(variant):
    api_test(env(3, variant, house_rules=ALLOWED[variant]), num_cycles=300)
    seed_test(lambda: env(2, variant), num_cycles=50)


@pytest.mark.parametrize("variant", EDITIONS)
def test_the_mask_is_the_legal_actions_and_the_observation_ignores_secrets(variant):
    game, rng = env(3, variant, house_rules=ALLOWED[variant][:3], hand_size=3, max_steps=150), random.Random(1)
    game.reset(seed=np.int64(1), options={"unknown": 1})
    inner = game.unwrapped
    while not (game.terminations[agent := game.agent_selection] or game.truncations[agent]):
        state, seen, moves = inner.game, game.observe(agent), inner.moves(agent)
        assert tuple(moves.values()) == uno.legal_actions(state)
        assert set(np.flatnonzero(seen["action_mask"])) == set(moves)
        inner.game = with_secrets_shuffled(state, uno.observe(state, state.to_act), rng)
        assert np.array_equal(game.observe(agent)["observation"], seen["observation"])
        inner.game = state
        game.step(np.int32(rng.choice([*moves][:2])))


def test_rewards_come_at_the_end_and_sum_to_zero():
    game, rewards = env(3), {}
    game.reset(seed=1)
    assert game.unwrapped.game == uno.new_game(3, seed=1, single_round=True)
    for agent in game.agent_iter():
        seen, reward, terminated, _, _ = game.last()
        assert terminated or reward == 0
        rewards[agent] = reward
        game.step(None if terminated else seen["action_mask"].argmax())
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]
    assert rewards[f"player_{game.unwrapped.game.winners[0]}"] == 1


@pytest.mark.parametrize("action", [-1, 10**6, None, 0.5, "draw"])
def test_a_masked_action_changes_nothing(action):
    game = env()
    game.reset(seed=1)
    before = game.unwrapped.game
    with pytest.raises(uno.IllegalActionError, match="mask"):
        game.step(action)
    assert game.unwrapped.game is before


def test_resets_follow_from_the_seed_and_the_render_shows_no_hand():
    deals = []
    for game in (env(render_mode="ansi"), env(render_mode="ansi")):
        game.reset(seed=1)
        first = game.unwrapped.game
        game.reset()
        deals.append(game.unwrapped.game)
        assert "Player 0 is dealt 5 cards." in game.render()
    assert deals[0] == deals[1] != first
