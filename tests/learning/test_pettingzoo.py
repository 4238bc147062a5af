"""The PettingZoo environment."""

import hashlib
import json
import random

import attrs
import gymnasium.utils.env_checker
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import EDITIONS, EVERY_EDITION, FIXTURES, combinable, mix, play, plugin, wander

import uno_rules as uno
from uno_rules.bots import heuristic_bot, random_bot
from uno_rules.effects import Memory, Note
from uno_rules.pettingzoo import Encoding, SingleAgentEnv, UnoEnv, env, raw_env
from uno_rules.simulation import simulate
from uno_rules.testing import position
from uno_rules.testing._secrets import with_secrets_shuffled


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", EDITIONS)
def test_pettingzoos_own_tests(variant):
    api_test(env(3, variant, house_rules=mix(variant)), num_cycles=300)
    seed_test(lambda: env(2, variant), num_cycles=50)


@pytest.mark.parametrize("variant", EDITIONS)
def test_the_mask_is_the_legal_actions_and_the_observation_ignores_secrets(variant):
    game, rng = env(3, variant, house_rules=mix(variant), hand_size=3, max_steps=150), random.Random(1)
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


def digest(variant):
    """Digest what the agents see in a game of random moves, cut as the refusal of version 0 says."""
    rules = ["stacking", "seven_zero", "jump_in", "low_score"]
    game, rng = (
        env(3, variant, house_rules=combinable(variant, rules, 3)[:3], single_round=False, max_steps=400),
        random.Random(1),
    )
    game.reset(seed=1)
    seen, end = hashlib.sha256(), game.unwrapped.encoding.blocks["played_on_top"].start
    while not (game.terminations[agent := game.agent_selection] or game.truncations[agent]):
        for arrays in map(game.observe, game.agents):
            seen.update(arrays["observation"][..., :end].tobytes() + arrays["action_mask"].tobytes())
        game.step(rng.choice([*game.unwrapped.moves(agent)][:2]))
    return seen.hexdigest()


@pytest.mark.parametrize("variant", EDITIONS)
def test_the_sliced_observations_and_the_numbers_are_those_of_the_first_release(variant):
    """Trained policies read these, so never record the fixture again."""
    assert digest(variant) == json.loads((FIXTURES / "observations_0.json").read_text("utf-8"))[variant]


def block(name, state, seat):
    encoding = Encoding(state.rules, len(state.players))
    return encoding.observation(uno.observe(state, seat))[encoding.blocks[name]].tolist()


@pytest.mark.parametrize("make", [env, SingleAgentEnv, lambda **given: Encoding(uno.make_rules(), 2, **given)])
def test_version_1_is_the_only_encoding_and_version_0_is_refused_with_its_slice(make):
    make(version=1)
    with pytest.raises(uno.SetupError, match=r"observation\[\.\.\., :encoding.blocks\['played_on_top'\].start\]"):
        make(version=0)
    with pytest.raises(uno.SetupError, match="version must be 1, not 2"):
        make(version=2)


@pytest.mark.parametrize("variant", ["classic", "flip"])
def test_each_number_leads_back_to_its_move(variant):
    start = uno.new_game(4, variant, house_rules=["teams", "open_hands"], seed=1)
    new = Encoding(start.rules, 4)
    for state in wander(start, 1, 80):
        view = uno.observe(state, state.to_act)
        assert [new.move(view, np.int8(n) if n < 128 else n) for n in new.moves(view)] == list(view.legal_actions)


def test_an_observation_tells_what_a_challenged_card_was_played_on():
    def challenged(top):
        return play(position(["wild_draw_four, red 1, red 2", "blue 1"], top, variant="classic"), "0 +4 blue")

    assert block("played_on_color", challenged("red 5"), 1) == [1, 0, 0, 0]
    assert block("played_on_color", challenged("green 5"), 1) == [0, 0, 1, 0]
    state = challenged("green 5")
    assert state.rules.faces[np.argmax(block("played_on_top", state, 1))] == uno.Card("green", "5")


def test_an_observation_has_partners_places_and_open_hands():
    hands = ["red 1", "blue 1", "blue 2, blue 3", "green 1"]
    teams = position(hands, "red 5", house_rules=["teams"], options={"see_partner": True})
    assert block("partners", teams, 1) == [1, 0, 1, 0]
    assert block("is_open", teams, 0) == [0, 1, 0]
    assert sum(block("open_hands", teams, 0)) == 0.5 + 0.5
    assert block("places", play(position(hands, "red 5", house_rules=["play_on"]), "0 r1"), 1) == [0, 0, 0, 0.25]


@attrs.frozen
class Coins(Memory):
    private = True
    count: int

    def numbers(self):
        return [self.count / 4]


def test_an_observation_has_the_numbers_of_the_memory_that_a_seat_may_see():
    memory = [Note(0, Coins(1)), Note(1, Coins(2))]
    state = position(
        ["red 1", "blue 1"], "red 5", memory=memory, house_rules=[plugin(uno_numbered_memory=lambda: {Coins: 1})]
    )
    assert block("memory", state, 1) == [0, 0.5, 0]
    wrong = position(
        ["red 1", "blue 1"], "red 5", memory=memory, house_rules=[plugin(uno_numbered_memory=lambda: {Coins: 2})]
    )
    with pytest.raises(uno.PluginError, match="must return 2 numbers"):
        block("memory", wrong, 1)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_raw_environment_the_state_and_numpy_settings():
    api_test(env(4, "classic", house_rules=["play_on", "open_hands"]), num_cycles=300)
    settings = {"hand_size": np.int32(3), "seed": np.uint8(1), "max_steps": np.int64(9), "dealer": np.int8(0)}
    game = raw_env(np.int64(3), options={"plain_wilds": np.int64(1)}, **settings)
    assert type(game) is UnoEnv
    game.reset()
    assert game.game == uno.new_game(3, seed=1, hand_size=3, dealer=0, options={"plain_wilds": 1}, single_round=True)
    assert game.state_space.contains(game.state())
    assert np.array_equal(game.state()[-game.encoding.size :], game.observe("player_2")["observation"])


def test_the_wrapper_still_wants_a_reset_first():
    for early in (lambda game: game.step(0), lambda game: game.last(), lambda game: game.agents):
        with pytest.raises((AssertionError, AttributeError), match="reset"):
            early(env())


def test_a_policy_as_a_bot_says_uno_and_catches_by_itself():
    encoding = Encoding(uno.make_rules(), 2)
    bot, rng = encoding.bot(lambda observation, mask: mask.argmax()), random.Random()
    state = position(["red 1, red 2", "red 3, red 4"], "red 5")
    assert bot(uno.observe(state, 0), rng) == uno.Play(0, uno.Card("red", "1"), uno=True)
    assert bot(uno.observe(play(state, "0 r1"), 1), rng) == uno.Catch(1, 0)
    assert simulate([bot, random_bot], 3, seed=1).finished == 3
    with pytest.raises(uno.SetupError, match="2 players"):
        encoding.observation(uno.observe(uno.new_game(3), 0))


@pytest.mark.parametrize("method", ["observation", "moves", "action_mask"])
def test_an_encoding_refuses_what_is_not_a_view_of_its_game(method):
    encoding = Encoding(uno.make_rules(), 2)
    for wrong in (uno.observe(uno.new_game(2, "flip"), 0), uno.observe(uno.new_game(3), 0), uno.new_game(2)):
        with pytest.raises(uno.SetupError, match="This encoding is for a View of 2 players"):
            getattr(encoding, method)(wrong)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", ["pocket_pizza", "flip"])
def test_gymnasiums_own_check(variant):
    gymnasium.utils.env_checker.check_env(SingleAgentEnv([heuristic_bot, random_bot], variant))


def test_one_agent_plays_whole_episodes_and_loses_by_a_masked_action():
    game, rewards, seats = SingleAgentEnv([random_bot], seed=1), [], set()
    for _ in range(12):
        (seen, info), is_over = game.reset(), False
        seats.add(info["seat"])
        while not is_over:
            assert np.array_equal(game.action_masks(), seen["action_mask"])
            seen, reward, is_over, _, _ = game.step(seen["action_mask"].argmax())
        rewards.append(reward)
    assert (set(rewards), seats) == ({1, -1}, {0, 1})
    seen, _ = game.reset()
    assert game.step(seen["action_mask"].argmin())[1:] == (-1, True, False, {"masked_action": True})


def test_a_policy_for_single_rounds_also_plays_whole_games_but_no_other_rules():
    encoding = Encoding(uno.make_rules("classic", single_round=True), 2)
    bot = encoding.bot(lambda observation, mask: mask.argmax())
    assert simulate([bot, heuristic_bot], 1, variant="classic", target_score=50, seed=1).finished == 1
    with pytest.raises(uno.SetupError, match="This encoding is for"):
        encoding.observation(uno.observe(uno.new_game(2, "classic", house_rules=["stacking"]), 0))


@pytest.mark.parametrize("variant", EVERY_EDITION)
def test_the_agent_to_act_gets_just_what_the_encoding_makes_of_its_view(variant):
    rules = uno.make_rules(variant, house_rules=mix(variant) if variant in EDITIONS else [], rounds=2)
    game, rng = raw_env(rules.player_counts[1], rules), random.Random(1)
    game.reset(seed=1)
    for _ in range(400):
        if game.game.is_over:
            game.reset()
        view, seen = uno.observe(game.game, game.game.to_act), game.observe(game.agent_selection)
        assert np.array_equal(seen["observation"], game.encoding.observation(view))
        assert np.array_equal(seen["action_mask"], game.encoding.action_mask(view))
        seen["observation"][:] = 1  # the learner's own to change
        moves = [*game.moves(game.agent_selection)]
        game.step(rng.choice(moves[:3]))


def test_an_encoding_takes_its_house_rules_in_any_order_and_names_a_game_that_differs():
    encoding = Encoding(uno.make_rules(house_rules=["must_play", "auto_uno"]), 2)
    views = [uno.observe(uno.new_game(n, house_rules=["auto_uno", "must_play"], seed=1), 0) for n in (2, 3)]
    assert len(encoding.observation(views[0])) == encoding.size
    with pytest.raises(uno.SetupError, match=r"for a View of 2 players.*not for 3 under"):
        encoding.observation(views[1])
