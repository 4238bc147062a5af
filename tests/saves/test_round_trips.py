"""What is written can be read again, and only as the game that it was."""

import dataclasses
import pickle
import sys
import types

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EDITIONS, at, mix, play, plugin, wander

import uno_rules as uno
from uno_rules import bots, events, hookimpl
from uno_rules.hosting import Chat, Room, Settings
from uno_rules.testing import ConformanceError, check_variant


class Bounty:
    def __init__(self, points):
        self.points = points

    @hookimpl
    def uno_score_round(self, state):
        return {state.round_winner: self.points}


@attrs.frozen
class SlottedBounty:
    _points: object
    uno_score_round = Bounty.uno_score_round


@dataclasses.dataclass
class Prices:
    skip: int


@pytest.mark.parametrize("cls", [Bounty, SlottedBounty])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        (3, 5),
        ("3", 3),
        ([1, 2], [2, 1]),
        ({"a": {1, 2}}, {"a": {1, 3}}),
        (Prices(1), Prices(2)),
        ([0] * 999, [0] * 998),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_plugins_parameters_are_part_of_the_rules_and_of_the_save(cls, one, other):
    state = uno.new_game(2, house_rules=[cls(one)], seed=1)
    assert state.rules == uno.make_rules(house_rules=[cls(one)]) != uno.make_rules(house_rules=[cls(other)])
    assert uno.loads(uno.dumps(state), plugins=[cls(one)]) == state
    with pytest.raises(uno.LoadError, match=r"was made with the plugin .*points="):
        uno.loads(uno.dumps(state), plugins=[cls(other)])


def test_a_room_can_hold_two_objects_of_one_plugin():
    three, five = Bounty(3), Bounty(5)
    room = Room(Settings(house_rules=[five])).adopt(uno.new_game(2, house_rules=[three]), [1, 2], now=0)
    assert uno.loads(uno.dumps(room), Room, plugins=[five, three]) == room


def test_a_plugin_that_was_changed_between_games_makes_other_rules():
    bounty = Bounty(3)
    before = uno.make_rules(house_rules=[bounty])
    bounty.points = 5
    assert uno.make_rules(house_rules=[bounty]) != before


class CountsOnItself:
    def __init__(self):
        self.turns = 0

    @hookimpl
    def uno_turn_started(self):
        self.turns += 1


class CountsOnItsClass:
    turns = 0

    @hookimpl
    def uno_turn_started(self):
        type(self).turns += 1


def counts_in_its_module():
    module = plugin(uno_turn_started=lambda: module.turns.append(1))
    module.turns = []
    return module


@pytest.mark.parametrize("make", [CountsOnItself, CountsOnItsClass, counts_in_its_module])
def test_the_check_fails_a_plugin_that_keeps_count_by_itself(make):
    with pytest.raises(ConformanceError, match=r"changed its own turns.*table\.remember"):
        check_variant(house_rules=[make()], games=1, steps=10, single_round=True)


@settings(max_examples=40)
@given(variant=st.sampled_from(EDITIONS), seed=st.integers(0, 999), picks=st.lists(st.integers(0, 99), max_size=6))
def test_a_record_is_either_refused_when_it_is_written_or_loads(variant, seed, picks):
    start = state = uno.new_game(3, variant, house_rules=mix(variant), seed=seed)
    actions, is_sound = [], True
    for pick in picks:
        moves = [*uno.legal_actions(state) * 3, uno.Draw(pick % 3), uno.Timeout(pick % 3), uno.Join("Player 0")]
        actions.append(moves[pick % len(moves)])
        try:
            state = uno.step(state, actions[-1])
        except uno.IllegalActionError:
            is_sound = False
    record = uno.Record.of(start, actions)
    if is_sound:
        assert uno.loads(uno.dumps(record), uno.Record) == record
    else:
        with pytest.raises(uno.SetupError, match=r"action \d+ is refused"):
            uno.dumps(record)


@pytest.mark.parametrize("event", [events.Scored(0, 1.5, 2), events.TurnPassed(7), events.TurnPassed("0")], ids=repr)
def test_a_state_with_an_event_that_would_not_load_is_refused_when_it_is_written(event):
    state = play(
        at("red 1, red 2", "blue 1", house_rules=[plugin(uno_move_made=lambda table: table.emit(event))]), "0 red 1"
    )
    with pytest.raises(uno.SetupError, match="could not be loaded"):
        uno.dumps(state)


HELPERS = """
import attrs
from uno_rules.effects import ChooseColor
@attrs.frozen
class Guess(ChooseColor):
    def answer(self, table, seat, choice): ...
"""
HOOK = """
from uno_rules import hookimpl
@hookimpl
def uno_move_made(table): table.then(Guess())
"""


@pytest.mark.parametrize(
    "how", ["from its_helpers import Guess", "import its_helpers\ndef Guess(): return its_helpers.Guess()"]
)
def test_a_state_waiting_on_an_imported_effect_is_saved_and_loads(how, monkeypatch):
    for name, code in (("its_helpers", HELPERS), ("importing_plugin", how + HOOK)):
        monkeypatch.setitem(sys.modules, name, module := types.ModuleType(name))
        exec(code, vars(module))
    state = play(at("red 1, red 2", "blue 1", house_rules=[module]), "0 red 1")
    assert state.phase == "color"
    assert uno.loads(uno.dumps(state), plugins=[module]) == state


def test_all_that_a_host_holds_can_go_to_another_process():
    settings = Settings("classic", house_rules=["stacking"], options={"stack_on": "any"})
    chat = Chat(Room(settings)).hear(1, "Ann", "/join", now=0).hear(1, "Ann", "/start", now=0)
    *_, state = wander(chat.room.state, 1, 10)
    rules = state.rules
    values = [rules, rules.options, rules.plugins, settings, settings.options, chat, chat.messages, state]
    for value in [
        *values,
        uno.observe(state, 0),
        uno.Record.of(chat.room.state),
        rules.look(state.top),
        bots.level("hard"),
    ]:
        assert pickle.loads(pickle.dumps(value)) == value
    say = pickle.loads(pickle.dumps(uno.Narrator(state.players, "fr", rules)))
    assert say.color("red") == "rouge"
    assert say.summary() == uno.Narrator(state.players, "fr", rules).summary()
    assert pickle.loads(pickle.dumps(settings.menu("fr")))[0].choices[0].settings.variant == "all_wild"
    with pytest.raises(TypeError):
        rules.options["stack_on"] = "same"
