"""The batch is a second copy of the rules, so it is held to `step`: in lockstep, and in its odds."""

import itertools
import multiprocessing
import os
import pickle
import random
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
from support import BUILT_IN, EDITIONS, ROOT, play, plugin, python

import uno_rules as uno
from uno_rules import CardSpec, batch, effects
from uno_rules.bots import playout, random_bot
from uno_rules.simulation import simulate
from uno_rules.testing import position

COVERED = ["all_wild", "classic", "pocket_pizza"]
DATA_RULES = [
    *("auto_pass", "draw_to_match", "extra_decks", "force_play", "no_bluffing"),
    *("no_penalty_skip", "number_start", "seven_zero", "stacking"),
]
PROMISING = ["auto_uno", "must_play", "teams"]


def accepts(variant, *house_rules):
    try:
        batch.BatchEnv(1, 4, variant, house_rules=house_rules)
    except uno.SetupError:
        return False
    return True


def rig(env, *states):
    """Have the batch draw the cards that `step` drew."""
    events = [event for state in states for event in state.events if isinstance(event, uno.CardsMoved)]
    cards = [card for event in events if event.source == "draw" for card in event.cards]
    env._games.records["rigged_size"] = len(cards)
    env._games.records["rigged"][0, : len(cards)] = [env.rules.faces.index(card) for card in reversed(cards)]


def with_uno_said(state):
    for seat in state.catchable:
        state = uno.step(state, uno.CallUno(seat))
    return state


def lockstep(variant, players, steps, seed, **setup):
    """Make the same random moves in both, and compare all that each shows. Return the phases met."""
    env, rng = batch.BatchEnv(1, players, variant, **setup), random.Random(seed)
    encoding, phases = env.encoding, set()
    deals = (uno.new_game(players, env.rules, seed=f"{seed}/{number}") for number in itertools.count())
    rig(env, state := next(deals))
    seen = env.reset()
    for _ in range(steps):
        if "auto_uno" in setup.get("house_rules", ()):  # Then a batch leaves out no move at all.
            assert np.array_equal(seen.action_mask[0], encoding.action_mask(uno.observe(state, state.to_act)))
            assert env._games.records["moves_made"][0] == state.tick
        state = with_uno_said(state)
        view = uno.observe(state, state.to_act)
        phases.add(state.phase)
        assert env._games.records["rigged_size"][0] == 0
        assert seen.to_act[0] == state.to_act
        assert np.array_equal(seen.observation[0], encoding.observation(view))
        assert np.array_equal(seen.action_mask[0], encoding.action_mask(view, says_uno=True))
        for seat, hand in enumerate(state.hands):
            assert env._games.records["hands"][0, seat, : len(env.rules.faces)].tolist() == [
                *map(hand.count, env.rules.faces)
            ]

        moves = encoding.moves(view, says_uno=True)
        weights = [4 if isinstance(move, uno.Play) else 1 for move in moves.values()]
        (number,) = rng.choices([*moves], weights)
        after = uno.step(state, moves[number])
        state = next(deals) if after.is_over else after
        rig(env, after, *[state] * after.is_over)
        seen = env.step([number])
        assert seen.done[0] == after.is_over
        loss = -len(after.winners) / (players - len(after.winners))
        rewards = [1 if seat in after.winners else loss for seat in range(players)]
        assert seen.rewards[0] == pytest.approx(rewards if after.is_over else [0] * players)
    return phases


def test_what_it_covers_among_the_built_in_plugins():
    infos = [info for info in uno.available() if info.name in BUILT_IN]
    assert [info.name for info in infos if info.kind == "variant" and accepts(info.name)] == COVERED
    assert [info.name for info in infos if info.kind != "variant" and accepts("classic", info.name)] == sorted(
        DATA_RULES + PROMISING
    )


@pytest.mark.parametrize(
    ("variant", "players", "setup", "phases"),
    [
        ("classic", 2, {}, "challenge"),
        (
            "classic",
            3,
            {"house_rules": DATA_RULES[::2], "options": {"extra_wilds": "swap", "stack_on": "any"}},
            "stack",
        ),
        ("pocket_pizza", 3, {"hand_size": 2}, "give"),
        ("pocket_pizza", 5, {"hand_size": 10, "house_rules": DATA_RULES[1::2]}, "target"),
        ("classic", 4, {"house_rules": [*PROMISING, "force_play", "seven_zero"], "hand_size": 3}, "target"),
        ("pocket_pizza", 4, {"house_rules": ["teams"], "options": {"see_partner": True}}, "give"),
        ("classic", 2, {"house_rules": ["auto_uno"], "hand_size": 2}, "challenge"),
        ("pocket_pizza", 3, {"house_rules": ["auto_uno", "seven_zero"], "hand_size": 2}, "give"),
        ("all_wild", 2, {"house_rules": ["stacking"]}, "stack"),
        ("all_wild", 4, {"hand_size": 2}, "target"),
    ],
)
def test_lockstep(variant, players, setup, phases):
    assert lockstep(variant, players, 1500, 1, **setup) >= {"play", "drawn", *phases.split()}


def test_lockstep_with_an_outsiders_cards_that_are_data():
    cards = [
        CardSpec("9", effects=[effects.ChangeDirection(), effects.NameColor(), effects.Skip(2), effects.Penalty(3)]),
        CardSpec("8", effects=[effects.TargetedPenalty(1, skips=True), effects.GiveCard()]),
        CardSpec("7", effects=[effects.PlayAgain(), effects.GiveCard(), effects.PassHands()], matches_as=["1"]),
    ]
    for players in (2, 4):
        lockstep("pocket_pizza", players, 1000, 1, house_rules=[plugin(uno_cards=lambda: cards), "stacking"])


@pytest.mark.parametrize("who", ["you", "next", "previous", "others", "everyone", "fewest"])
def test_lockstep_with_the_verbs_that_ask_nobody(who):
    named, low = effects.Cards(color="named"), effects.Cards(kinds=["1", "2"], wild=True)
    cards = [
        CardSpec("9", effects=[effects.Take(1, who)]),
        CardSpec("8", effects=[effects.Skip(), effects.Discard(low, who), effects.Penalty(1)]),
        CardSpec("7", effects=[effects.Discard(named, who), effects.Take(2, who)]),
        CardSpec("wild", effects=[effects.Discard(named, who)]),
    ]
    lockstep("pocket_pizza", 3, 700, who, house_rules=[plugin(uno_cards=lambda: cards), "stacking"])


def every_mix():
    for variant in COVERED:
        allowed = [
            rule
            for rule in DATA_RULES
            if variant != "all_wild" or rule in ("extra_decks", "no_penalty_skip", "stacking")
        ]
        for size in range(len(allowed) + 1):
            yield from ((variant, mix) for mix in itertools.combinations(allowed, size))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "mix"), [*every_mix()], ids=lambda part: "+".join(part) if isinstance(part, tuple) else part
)
def test_lockstep_on_every_rule_set_that_it_accepts(variant, mix):
    """Each gets its options, its order of rules, its table and its hands by chance."""
    rng = random.Random(f"{variant} {mix}")
    choices = {"classic": {"extra_wilds": [None, "swap"]}, "pocket_pizza": {"plain_wilds": [1, 2]}}.get(variant, {})
    choices |= {"stack_on": ["same", "higher", "any"]} if "stacking" in mix else {}
    choices |= {"decks": [2, 4, 8]} if "extra_decks" in mix else {}
    extra = [rule for rule in PROMISING if rng.random() < 0.4]
    choices |= {"see_partner": [False, True]} if "teams" in extra else {}
    setup = {"options": {name: rng.choice(values) for name, values in choices.items()}}
    setup |= {"house_rules": rng.sample([*mix, *extra], len(mix) + len(extra)), "hand_size": rng.choice([2, 4, 9])}
    players = 4 if "teams" in extra else rng.choice([2, 2, 3, 5])
    lockstep(variant, players, 250, rng.random(), reverse_skips=rng.choice([True, False]), **setup)


@pytest.mark.parametrize(
    ("setup", "culprit"),
    [
        *(({"variant": variant}, variant) for variant in EDITIONS if variant not in COVERED),
        ({"variant": "classic", "options": {"extra_wilds": "shuffle"}, "house_rules": ["stacking"]}, "classic"),
        *(
            ({"house_rules": [rule, "stacking"]}, rule)
            for rule in ("jump_in", "low_score", "defense_pack", "swap_pack")
        ),
        ({"house_rules": ["must_play", "clean_finish"]}, "clean_finish"),
        ({"house_rules": [plugin(uno_says_uno=lambda: True, uno_plain_hooks=lambda: ["shows_nobody"])]}, "mine"),
        ({"house_rules": [plugin(uno_cards=lambda: [CardSpec("9", effects=[effects.Take(1, "chosen")])])]}, "mine"),
        ({"house_rules": [plugin(uno_cards=lambda: [CardSpec("9", effects=[effects.Discard(1)])])]}, "mine"),
        ({"house_rules": [plugin(uno_is_bluff=lambda hand: len(hand) > 3)]}, "mine"),
    ],
)
def test_any_other_rule_set_is_refused_by_name(setup, culprit):
    with pytest.raises(uno.SetupError, match=f"plugin '{culprit}'.*pettingzoo"):
        batch.BatchEnv(1, **setup)
    with pytest.raises(uno.SetupError, match=f"plugin '{culprit}'"):
        batch.playouts(uno.new_game(2, **setup), 1)


def test_a_masked_action_names_the_game_and_changes_nothing():
    env, twin = batch.BatchEnv(np.int64(8), seed=1), batch.BatchEnv(8, seed=1)
    with pytest.raises(uno.SetupError, match="reset"):
        env.step([0] * 8)
    seen, _ = env.reset(), twin.reset()
    good = seen.action_mask.argmax(1)
    masked = seen.action_mask[5].argmin()
    seen.action_mask[:] = 1
    for wrong in (masked, -1, 10**6):
        with pytest.raises(uno.IllegalActionError, match="in game 5"):
            env.step([*good[:5], wrong, *good[6:]])
    for malformed in (good[:7], good * 1.0, None, [[1], [2, 3]]):
        with pytest.raises(uno.IllegalActionError, match="8 whole numbers"):
            env.step(malformed)
    assert np.array_equal(env.step(good).observation, twin.step(good).observation)


def test_a_seed_fixes_the_deals_and_the_games_differ():
    first = batch.BatchEnv(50, seed="a").reset().observation
    assert np.array_equal(first, batch.BatchEnv(50).reset(seed="a").observation)
    assert len(np.unique(first, axis=0)) == 50
    assert not np.array_equal(first, batch.BatchEnv(50, seed="b").reset().observation)


def test_the_deal_favours_no_card():
    """Chi-squared with 50 degrees of freedom passes 90 less than once in 1,000 tries."""
    env = batch.BatchEnv(5100, seed=1, options={"plain_wilds": 1})
    env.reset()
    dealt = env._games.records["hands"][:, 1, :51].sum(0)
    assert ((dealt - dealt.mean()) ** 2 / dealt.mean()).sum() < 90


HANDS = [
    "wild_dip, red draw_one, red 7, blue 2",
    "wild, blue draw_one, green 3",
    "blue 5, wild_draw_two",
    "green 7, red 1",
]


@pytest.mark.parametrize(
    "moves", [[], ["0 draw"], ["0 dip blue"], ["0 red +1"], ["0 r7"], ["2 leave"], ["0 red +1", "0 leave"]]
)
def test_playouts_have_the_odds_of_playout(moves):
    state = play(position(HANDS, "red 6", house_rules=["stacking", "seven_zero"]), *moves)
    rng, count = random.Random(1), 500
    slow = np.bincount([playout(state, rng).round_winner for _ in range(count)], minlength=4) / count
    fast = batch.playouts(state, 1500, seed=1)
    assert fast.sum() == 1500
    assert np.abs(fast / 1500 - slow).max() < 0.085  # over three standard errors
    assert [seat for seat in state.left if fast[seat]] == []


def test_playouts_of_a_finished_round_and_with_a_seed():
    state = play(position(["red 1", "blue 1"], "red 6"), "0 r1")
    assert batch.playouts(state, 7).tolist() == [7, 0]
    start = uno.new_game(3, "classic", seed=1)
    assert batch.playouts(start, 999, seed=1).tolist() == batch.playouts(start, 999, seed=1).tolist()


def first_allowed(observation, mask):
    return mask.argmax()


def test_a_policy_becomes_a_bot_that_can_go_to_another_process():
    env = batch.BatchEnv(1, variant="classic")
    bot = pickle.loads(pickle.dumps(env.encoding.bot(first_allowed)))
    assert simulate([bot, random_bot], 10, variant=env.rules, seed=1).finished == 10


def test_without_numba_the_error_says_what_to_install():
    code = "import sys\nsys.modules['numba'] = None\ntry:\n import uno_rules.batch\nexcept ImportError as e:\n print(e)"
    assert re.search(r"needs numba.*extra 'batch'", python("-c", code))


def after_some_steps(threads):
    env = batch.BatchEnv(101, seed=1, threads=threads)
    seen = env.reset()
    for _ in range(40):
        seen = env.step(seen.action_mask.argmax(1))
    return seen.observation.tobytes()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_threads_change_no_result_and_a_forked_worker_gets_its_own():
    assert after_some_steps(1) == after_some_steps(3)
    # An executor stops its worker without a signal, for which an earlier test may have left a handler.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(after_some_steps, 3).result(60) == after_some_steps(1)
    with pytest.raises(uno.SetupError, match="threads"):
        batch.BatchEnv(1, threads=0)


def test_a_small_table_has_a_small_record():
    assert batch.BatchEnv(1, 2, "classic")._games.records.itemsize <= 1024


ONE_CHECK = """
import numpy as np
from uno_rules.batch._games import allowed
print(allowed(np.ones((1, 1), np.uint8), np.zeros(1, np.int64))[0])
"""


def test_a_change_in_the_kernel_alone_is_not_hidden_by_the_cache(tmp_path):
    shutil.copytree(ROOT / "src/uno_rules", tmp_path / "uno_rules", ignore=shutil.ignore_patterns("__pycache__"))
    assert python("-c", ONE_CHECK, cwd=tmp_path) == "True\n"
    assert [*tmp_path.rglob("*find_allowed*.nbi")]
    kernel = tmp_path / "uno_rules/batch/_kernel.py"
    kernel.write_text(kernel.read_text().replace("mask >> face & 1 == 1", "mask >> face & 1 != 1 "))
    assert python("-c", ONE_CHECK, cwd=tmp_path) == "False\n"


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, suffix):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    code = ONE_CHECK + "from uno_rules.batch._loops import find_allowed\nprint(len(find_allowed.stats.cache_hits))"
    assert python("-c", code, env=env) == "True\n0\n"
    for kept in (0, 40):
        for file in tmp_path.rglob(f"*.{suffix}"):
            file.write_bytes(file.read_bytes()[:kept])
        assert python("-c", code, env=env) == "True\n0\n"
    assert python("-c", code, env=env) == "True\n1\n"


SOME_OF_EVERYTHING = """
import hashlib
import uno_rules as uno
from uno_rules.batch import BatchEnv, playouts
from uno_rules.pettingzoo.vector import BatchVectorEnv

digest = hashlib.sha256()
for variant, rules in [("classic", ["stacking", "seven_zero"]), ("pocket_pizza", ["teams"])]:
    env = BatchEnv(2, 4, variant, house_rules=rules, hand_size=3, seed=1, threads=2)
    seen = env.reset()
    for _ in range(60):
        seen = env.step(seen.action_mask.argmax(1))
        digest.update(seen.observation.tobytes() + seen.rewards.tobytes())
vector = BatchVectorEnv(2)
seen, _ = vector.reset(seed=1)
for _ in range(20):
    seen, *_ = vector.step(seen["action_mask"].argmax(1))
    digest.update(seen["observation"].tobytes())
print(digest.hexdigest(), playouts(uno.new_game(3, seed=1), 5, seed=1))
"""


@pytest.mark.slow
def test_with_the_compiler_turned_off_it_plays_the_same_games():
    plain = python(
        "-W", "error::RuntimeWarning", "-c", SOME_OF_EVERYTHING, env={**os.environ, "NUMBA_DISABLE_JIT": "1"}
    )
    assert plain == python("-c", SOME_OF_EVERYTHING)


AT_EXIT = """
import atexit
from uno_rules.batch import BatchEnv

def deal(threads):
    return BatchEnv(9, seed=1, threads=threads).reset().observation.tobytes()

first = deal({})
atexit.register(lambda: print(deal(3) == first))
"""


@pytest.mark.slow
@pytest.mark.parametrize("threads_before", [1, 3])
def test_a_batch_runs_after_python_has_shut_its_threads_down(threads_before):
    assert python("-c", AT_EXIT.format(threads_before)) == "True\n"


def test_an_interrupted_step_must_be_followed_by_a_reset(monkeypatch):
    env = batch.BatchEnv(2, seed=1)
    actions = env.reset().action_mask.argmax(1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(env._games, "run", Mock(side_effect=KeyboardInterrupt))
        env.step(actions)
    with pytest.raises(uno.SetupError, match="reset"):
        env.step(actions)
    assert not env.step(env.reset().action_mask.argmax(1)).done.any()


def test_it_compiles_from_a_zip_with_no_folder_for_a_cache(tmp_path):
    archive = shutil.make_archive(tmp_path / "library", "zip", ROOT / "src")
    (tmp_path / "file").touch()
    no_cache = {name: str(tmp_path / "file") for name in ("HOME", "XDG_CACHE_HOME")}
    assert python("-c", ONE_CHECK, env={**os.environ, **no_cache, "PYTHONPATH": archive}) == "True\n"
