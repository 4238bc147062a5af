"""The time limit of `check_variant`, its progress, and its warning about fields."""

import dataclasses
import threading
import time
import typing
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import uno_rules as uno
from uno_rules.effects import Effect
from uno_rules.testing import ConformanceError, check_variant

QUICK = {"games": 1, "steps": 5, "single_round": True}
LIMIT = 0.5
TEST_IS_OVER = threading.Event()


@pytest.fixture(autouse=True)
def no_thread_is_left_behind():
    before = set(threading.enumerate())
    TEST_IS_OVER.clear()
    yield
    TEST_IS_OVER.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def spin():
    while not TEST_IS_OVER.is_set():
        time.sleep(0.01)
    raise SystemExit


class LoopsOnADraw:
    @uno.hookimpl
    def uno_move_made(self, move):
        if isinstance(move, uno.Draw):
            spin()


@attrs.frozen
class Spin(Effect):
    def apply(self, table):
        spin()


class LoopsInAnEffect:
    @uno.hookimpl
    def uno_draw_effects(self):
        return [Spin()]


class LoopsInTheSetUp:
    @uno.hookimpl
    def uno_deck(self):
        spin()


def test_a_hook_that_loops_is_named():
    with pytest.raises(ConformanceError, match=r"LoopsOnADraw.uno_move_made \(test_check_limits.py, line") as caught:
        check_variant(house_rules=[LoopsOnADraw()], time_limit=LIMIT)
    *earlier, last = caught.value.moves
    state = uno.new_game(caught.value.players, seed=caught.value.seed)
    for move in earlier:
        state = uno.step(state, move)
    assert last == uno.Draw(state.to_act)


@pytest.mark.parametrize(("plugin", "place"), [(LoopsInAnEffect, "Spin.apply"), (LoopsInTheSetUp, "SetUp.uno_deck")])
def test_the_limit_holds_outside_the_main_thread(plugin, place):
    with ThreadPoolExecutor(1) as executor, pytest.raises(uno.PluginError, match=place):
        executor.submit(check_variant, house_rules=[plugin()], time_limit=LIMIT).result()


def test_a_hook_that_waits_is_named():
    class Waits:
        @uno.hookimpl
        def uno_round_started(self):
            TEST_IS_OVER.wait()
            raise SystemExit

    with pytest.raises(ConformanceError, match=r"still in Waits\.uno_round_started"):
        check_variant(house_rules=[Waits()], time_limit=LIMIT)


def test_without_a_limit_the_games_are_played_in_the_callers_thread():
    threads = set()

    class Notes:
        @uno.hookimpl
        def uno_round_started(self):
            threads.add(threading.current_thread())

    check_variant(house_rules=[Notes()], time_limit=None, **QUICK)
    assert threads == {threading.current_thread()}


def test_progress_counts_the_games():
    done = []
    check_variant(games=3, steps=2, single_round=True, progress=done.append)
    assert done == [1, 2, 3]


@pytest.mark.parametrize(
    "wrong", [{"time_limit": 0}, {"time_limit": "5"}, {"time_limit": float("nan")}, {"progress": 1}]
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(uno.SetupError, match=next(iter(wrong))):
        check_variant(**wrong)


@uno.hookimpl
def points(self):
    return None


@attrs.frozen
class WithSlots:
    rounds: int
    uno_card_points = points


@dataclasses.dataclass
class WithADictionary:
    rounds: int
    uno_card_points = points


class AsATuple(typing.NamedTuple):
    rounds: int
    uno_card_points = points


@pytest.mark.parametrize("cls", [WithSlots, WithADictionary, AsATuple])
def test_a_plugin_objects_fields_count_wherever_it_keeps_them(cls):
    check_variant(house_rules=[cls(3)], **QUICK)
    assert (
        uno.make_rules(house_rules=[cls(3)])
        == uno.make_rules(house_rules=[cls(3)])
        != uno.make_rules(house_rules=[cls(4)])
    )
