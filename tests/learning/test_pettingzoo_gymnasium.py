"""The registered id, the vector environment, and what stock tools expect of one agent's."""

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers

import uno_rules as uno
from uno_rules import bots
from uno_rules.pettingzoo import SingleAgentEnv, raw_env
from uno_rules.pettingzoo.vector import BatchVectorEnv
from uno_rules.simulation import BotError, interval, simulate

ID = "uno_rules.pettingzoo:Uno-v1"


def many(count=32, **setup):
    return BatchVectorEnv(count, **setup)


def first_allowed(observations, masks):
    return masks.argmax(1)


def run(env, steps, policy=first_allowed):
    seen, _ = env.reset(seed=1)
    for _ in range(steps):
        seen, *rest = env.step(policy(seen["observation"], seen["action_mask"]))
        yield seen, *rest


def test_the_id_gives_one_environment_or_a_vector_with_the_same_spaces():
    one, vector = gymnasium.make(ID, variant="classic"), many(variant="classic")
    assert isinstance(one.unwrapped, SingleAgentEnv)
    assert "partners" in one.unwrapped.encoding.blocks
    assert isinstance(vector, gymnasium.vector.VectorEnv)
    assert (vector.single_observation_space, vector.single_action_space) == (one.observation_space, one.action_space)
    assert vector.reset(seed=1)[0] in vector.observation_space


@pytest.mark.parametrize("opponents", [[bots.random_bot], [first_allowed], [first_allowed, bots.random_bot]])
def test_the_agent_is_always_to_act_and_an_ended_episode_is_dealt_in_the_next_step(opponents):
    env, had_ended, rewards_seen = many(opponents=opponents), np.zeros(32, bool), set()
    is_to_act = env.unwrapped.encoding.blocks["seats"].start + 3
    for seen, rewards, terminated, truncated, info in run(env, 100):
        assert seen["observation"][~terminated, is_to_act].all()
        assert seen["action_mask"].any(1).tolist() == (~terminated).tolist()
        assert not (terminated & had_ended).any()
        assert not (rewards[~terminated].any() or truncated.any() or info["masked_action"].any())
        had_ended = terminated
        rewards_seen.update(rewards[terminated])
    assert rewards_seen == {1, -1 / len(opponents)}


def test_a_seed_fixes_the_episodes_whatever_the_threads():
    one, other = ([rewards.tolist() for _, rewards, *_ in run(many(threads=n), 60)] for n in (1, 3))
    assert one == other


def test_a_masked_action_loses_only_its_episode():
    env = many(2)
    masks = env.reset(seed=1)[0]["action_mask"]
    _, rewards, terminated, _, info = env.step([masks[0].argmin(), masks[1].argmax()])
    assert (rewards.tolist(), terminated.tolist()) == ([-1, 0], [True, False])
    assert info["masked_action"].tolist() == [True, False]


@pytest.mark.parametrize("limit", [{"max_steps": 6}, {"max_episode_steps": 3}])
def test_a_vector_is_truncated_on_the_agents_own_turn(limit):
    cut = [seen["action_mask"][truncated] for seen, _, _, truncated, _ in run(many(variant="classic", **limit), 8)]
    assert len(np.concatenate(cut)) >= 32
    assert np.concatenate(cut).any(1).all()


def test_gymnasiums_vector_wrappers_work():
    env = wrappers.vector.RecordEpisodeStatistics(wrappers.vector.ClipReward(many(), -0.5, 0.5))
    returns = {r for *_, info in run(env, 80) if "episode" in info for r in info["episode"]["r"][info["_episode"]]}
    assert returns == {-0.5, 0.5}
    flat = wrappers.vector.DictInfoToList(wrappers.vector.FlattenObservation(many(3)))
    seen, infos = flat.reset(seed=1)
    assert (seen.shape[0], len(infos)) == (3, 3)


def test_a_wrong_opponent_is_named():
    with pytest.raises(uno.SetupError, match="make_vec"):
        many(opponents=[bots.heuristic_bot])
    with pytest.raises(BotError, match="Opponent 0"):
        many(opponents=[lambda observations, masks: masks.argmin(1)]).reset(seed=1)


def test_an_action_in_an_array_is_made_and_a_float_costs_no_episode():
    env = SingleAgentEnv(variant="classic")
    number = env.reset(seed=1)[0]["action_mask"].argmax()
    for malformed in (float(number), None, np.array([number, number])):
        with pytest.raises(uno.IllegalActionError, match="one whole number"):
            env.step(malformed)
    assert env.step(np.array([number]))[4] == {"masked_action": False}


@pytest.mark.parametrize("seed", range(6))
def test_one_agent_is_truncated_on_its_own_turn(seed):
    env, truncated = SingleAgentEnv(variant="classic", max_steps=7), False
    seen, _ = env.reset(seed=seed)
    while not truncated:
        seen, _, _, truncated, _ = env.step(seen["action_mask"].argmax())
    assert seen["action_mask"].any()


def test_the_text_has_the_agents_own_move_and_there_is_a_picture():
    env = SingleAgentEnv(variant="classic", seat=0, render_mode="ansi")
    env.reset(seed=1)
    env.step(env.encoding.numbered_moves.index(uno.Draw(0)))
    env.step(env.encoding.numbered_moves.index(uno.Pass(0)))
    assert env.render().startswith("Player 0 passes.\nPlayer 1 ")
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(seed=1)
    assert (env.render().shape[2], len(np.unique(env.render().reshape(-1, 3), axis=0))) == (3, 4)


def test_the_length_of_an_episode_is_never_ignored():
    with pytest.raises(uno.SetupError, match="already have their settings"):
        raw_env(2, uno.make_rules("classic"), single_round=True)
    assert raw_env(2, uno.make_rules(single_round=True), single_round=True).game.rules.single_round
    assert not raw_env(single_round=False).game.rules.single_round
    assert raw_env(rounds=3).game.rules.rounds == 3


def test_without_single_round_an_episode_is_one_round_unless_rules_are_given():
    assert raw_env(2, "classic").game.rules.single_round
    assert not raw_env(2, uno.make_rules("classic")).game.rules.single_round


def test_numpys_integers_dont_overflow_and_a_wrong_executor_is_named():
    assert interval(np.int32(60000), np.int32(120000)) == interval(60000, 120000)
    with pytest.raises(uno.SetupError, match="executor must be"):
        simulate([bots.random_bot] * 2, 1, executor=4)
