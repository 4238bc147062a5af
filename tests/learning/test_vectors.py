"""`make_vec` gives the game that `make` gives, and resets and fails as a vector environment should."""

import random
import re

import attrs
import gymnasium
import numpy as np
import pytest
from support import EDITIONS, python

import uno_rules as uno
from uno_rules import bots
from uno_rules.batch import BatchEnv
from uno_rules.pettingzoo import SingleAgentEnv, env, raw_env
from uno_rules.pettingzoo._rendering import as_pixels, as_text
from uno_rules.pettingzoo.vector import BatchVectorEnv
from uno_rules.simulation import BotError, simulate

ID = "uno_rules.pettingzoo:Uno-v1"
COMPILED = {"opponents": [bots.random_bot], "house_rules": ["auto_uno"]}
both_kinds = pytest.mark.parametrize("setup", [{}, COMPILED], ids=["engine", "batch"])


def first_allowed(observations, masks):
    return masks.argmax(1)


def own_bot(view, rng):
    return view.legal_actions[0]


def trace(games, steps, **reset):
    """For each game, all that its agent is told."""
    seen, _ = games.reset(**reset)
    rows = []
    for _ in range(steps):
        seen, *outcome, _ = games.step(seen["action_mask"].argmax(1))
        rows.append(np.column_stack([seen["observation"], seen["action_mask"], *outcome]))
    return [game.tobytes() for game in np.stack(rows, axis=1)]


@pytest.mark.parametrize(
    "setup",
    [
        {},
        {"opponents": [bots.random_bot]},
        {"opponents": [own_bot, bots.level("easy")], "house_rules": ["auto_uno"], "seat": 2, "dealer": 1},
        {"variant": "flip", "hand_size": 2},
        {"max_steps": 9},
        {"max_episode_steps": 4},
        {"max_episode_steps": -1},
        {**COMPILED, "render_mode": "ansi"},
        {**COMPILED, "rounds": 2, "hand_size": 2},
        {**COMPILED, "single_round": False, "hand_size": 2},
        {**COMPILED, "house_rules": ["auto_uno", "jump_in"]},
        {"opponents": [bots.random_bot], "variant": uno.make_rules(house_rules=["auto_uno"], hand_size=2)},
    ],
)
def test_what_the_batch_cant_play_alike_is_played_as_make_plays_it(setup):
    ours, stock = (gymnasium.make_vec(ID, 2, mode, **setup) for mode in (None, "sync"))
    assert trace(ours, 30, seed=1) == trace(stock, 30, seed=1)


def episodes(games, count):
    """For each, its reward, its length, and how it ended."""
    seen, _ = games.reset(seed=1)
    found, lengths = [], np.zeros(games.num_envs)
    while len(found) < count:
        seen, rewards, terminated, truncated, _ = games.step(seen["action_mask"].argmax(1))
        lengths += 1
        found += [*np.column_stack([rewards, lengths, terminated, truncated])[terminated | truncated]]
        lengths[terminated | truncated] = -1
    return np.array(found)


@pytest.mark.parametrize(
    "setup",
    [
        {"hand_size": 3},
        {"opponents": [bots.random_bot] * 3, "hand_size": 2, "dealer": 0},
        {"max_steps": 1},
        {"max_steps": 8, "hand_size": 2, "seat": 1},
        {"max_episode_steps": 2, "hand_size": 2},
    ],
)
def test_where_make_vec_is_compiled_the_episodes_are_alike(setup):
    ours, stock = (gymnasium.make_vec(ID, 8, mode, **COMPILED | setup) for mode in (None, "sync"))
    assert isinstance(ours, BatchVectorEnv)
    fast, slow = episodes(ours, 1500), episodes(stock, 300)
    assert {*fast[:, 0]} >= {*slow[:, 0]}
    assert (abs(fast.mean(0) - slow.mean(0)) <= 4 * fast.std(0) * (1 / 1500 + 1 / 300) ** 0.5).all()


def test_a_function_of_arrays_plays_on_the_engine_as_its_bot_would():
    games = gymnasium.make_vec(ID, 2, opponents=[first_allowed])
    bot = games.encoding.bot(lambda observation, mask: mask.argmax())
    assert trace(games, 30, seed=1) == trace(gymnasium.make_vec(ID, 2, "sync", opponents=[bot]), 30, seed=1)
    assert np.array_equal(games.reset()[0]["action_mask"], games.action_masks())
    with pytest.raises(BotError, match="one action for each row"):
        trace(gymnasium.make_vec(ID, 2, opponents=[lambda observations, masks: None]), 30, seed=1)


def test_an_opponent_of_the_wrong_sort_is_told_how_it_was_called():
    with pytest.raises(AttributeError, match=r"name its parameters \(view, rng\)"):
        trace(gymnasium.make_vec(ID, 2, opponents=[lambda v, r: v.legal_actions[0]]), 30, seed=1)
    with pytest.raises(AttributeError, match=r"called with \(view, rng\)"):
        gymnasium.make(ID, opponents=[first_allowed], seat=1).reset(seed=1)


def test_make_vec_needs_no_numba():
    code = f"""import sys; sys.modules['numba'] = None
import gymnasium; from uno_rules.bots import random_bot
print(gymnasium.make_vec({ID!r}, 2, opponents=[random_bot], house_rules=['auto_uno']).reset()[1]['_seat'])"""
    assert python("-c", code) == "[ True  True]\n"


class Flaky:
    fails = False

    def __call__(self, observations, masks):
        if self.fails:
            raise OSError("The model is away.")
        return masks.argmax(1)


@pytest.mark.parametrize("house_rules", [[], ["auto_uno"]], ids=["engine", "batch"])
def test_after_an_opponent_fails_every_game_must_be_reset(house_rules):
    games = gymnasium.make_vec(ID, 4, opponents=[rival := Flaky()], house_rules=house_rules)
    before = trace(games, 10, seed=1)
    rival.fails = True
    with pytest.raises(OSError, match="away"):
        for _ in range(20):
            games.step(games.action_masks().argmax(1))
    rival.fails = False
    with pytest.raises(uno.SetupError, match="Reset every game"):
        games.step(games.action_masks().argmax(1))
    with pytest.raises(uno.SetupError, match="Reset every game"):
        games.reset(options={"reset_mask": np.arange(4) > 0})
    assert trace(games, 10, seed=1) == before


def test_one_agent_never_moves_for_an_opponent_that_failed():
    game = SingleAgentEnv([lambda view, rng: 1 / 0], seat=0)
    game.reset(seed=1)
    with pytest.raises(ZeroDivisionError):
        for _ in range(20):
            game.step(game.action_masks().argmax())
    with pytest.raises(uno.SetupError, match="reset"):
        game.step(0)


@both_kinds
def test_each_game_follows_from_its_own_seed(setup):
    games = gymnasium.make_vec(ID, 3, hand_size=2, **setup)
    five, six, seven = trace(games, 25, seed=5)
    assert len({five, six, seven}) == 3
    assert trace(games, 25, seed=[7, 5, 5]) == [seven, five, five]
    assert trace(games, 25, seed=np.array([6, 6, 7])) == [six, six, seven]
    first, second, third = trace(games, 25, seed=[None, 5, None])
    assert (first != six, second == five, third != seven) == (True, True, True)
    assert trace(gymnasium.make_vec(ID, 2, hand_size=2, seed=6, **setup), 25) == [six, seven]
    assert trace(gymnasium.make_vec(ID, 2, **setup), 1) != trace(gymnasium.make_vec(ID, 2, **setup), 1)


@both_kinds
def test_a_reset_mask_deals_only_its_games(setup):
    games, twin = (gymnasium.make_vec(ID, 4, **setup) for _ in range(2))
    for each in (games, twin):
        dealt, _ = each.reset(seed=1)
        actions = dealt["action_mask"].argmax(1)
        actions[:2] = dealt["action_mask"][:2].argmin(1)  # These two episodes end.
        before, *_ = each.step(actions)
    mask = np.array([True, False, True, False])
    seen, info = games.reset(seed=1, options={"reset_mask": mask})
    assert np.array_equal(seen["observation"], np.where(mask[:, None], dealt["observation"], before["observation"]))
    assert info["_seat"].tolist() == mask.tolist()

    actions = seen["action_mask"].argmax(1)
    actions[0] = seen["action_mask"][0].argmin()
    after, _, terminated, *_ = games.step(actions)
    assert terminated[0]
    untouched, *_ = twin.step(before["action_mask"].argmax(1))
    assert np.array_equal(after["observation"][~mask], untouched["observation"][~mask])


@both_kinds
def test_a_wrong_reset_or_action_is_named_and_costs_nothing(setup):
    games = gymnasium.make_vec(ID, 2, **setup)
    seen, _ = games.reset(seed=1)
    for seed in ([1], [1, -1], [1, 2.0], -1, "12", True):
        with pytest.raises(uno.SetupError, match="seed must be"):
            games.reset(seed=seed)
    for mask in ([True, False], np.ones(2, int), np.ones(3, bool), np.zeros(2, bool)):
        with pytest.raises(uno.SetupError, match="reset_mask must be"):
            games.reset(options={"reset_mask": mask})
    with pytest.raises(uno.IllegalActionError, match="2 whole numbers"):
        games.step([1, None])
    assert not games.step(seen["action_mask"].argmax(1))[2].any()


def test_an_agent_whose_turn_never_comes_is_not_shown_an_opponents_hand(monkeypatch):
    monkeypatch.setattr("uno_rules.pettingzoo.vector._MOST_ASKINGS", 1)
    games = BatchVectorEnv(4, [first_allowed], seat=0)
    seen, _ = games.reset(seed=1)
    draw, keep = (games.encoding.numbered_moves.index(move) for move in (uno.Draw(0), uno.Pass(0)))
    before, *_ = games.step([draw] * 4)
    seen, _, _, truncated, _ = games.step([keep] * 4)
    hand = games.encoding.blocks["hand"]
    assert truncated.all()
    assert np.array_equal(seen["observation"][:, hand], before["observation"][:, hand])
    assert not seen["action_mask"].any()


def test_a_policys_bot_refuses_other_house_rules():
    bot = SingleAgentEnv(house_rules=["must_play", "auto_uno"]).encoding.bot(lambda _, mask: mask.argmax())
    with pytest.raises(BotError, match="This encoding is for"):
        simulate([bot, bots.random_bot], 1, seed=1)


def test_no_repr_depends_on_the_seed_or_the_cards():
    def shown(seed):
        held = [env(seed=seed), raw_env(seed=seed), gymnasium.make(ID, seed=seed), BatchEnv(2, seed=seed)]
        held += [gymnasium.make_vec(ID, 2, seed=seed, **setup) for setup in ({}, COMPILED)]
        first_batch = [each.reset() for each in held][3]
        return re.sub(r"0x[0-9a-fA-F]+", "", repr([*held, *map(str, held), first_batch, held[3].encoding]))

    assert shown(1) == shown(2)


@pytest.mark.parametrize("variant", EDITIONS)
def test_a_rendering_is_the_same_whatever_the_hidden_cards(variant):
    game, rng = raw_env(4, variant), random.Random(1)
    game.reset(seed=1)
    for _ in range(25):
        state = game.game
        if state.is_over:
            break
        twin = bots.sample_state(uno.observe(state, state.to_act), rng)
        other = attrs.evolve(state, hands=twin.hands, draw_pile=twin.draw_pile)
        assert as_text([state]) == as_text([other])
        assert np.array_equal(as_pixels(state), as_pixels(other))
        game.make(bots.random_bot(uno.observe(state, state.to_act), rng))
