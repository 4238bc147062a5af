"""No plugin can corrupt a game, and no state ever changes."""

import random

import attrs
import pytest
from support import on_red_one, play, plugin

import uno_rules as uno
from uno_rules.bots import playout
from uno_rules.effects import ChooseColor, Effect, Table
from uno_rules.testing import position

HANDS = ["red 1, red 2, red 3", "blue 1, blue 2"]
PUBLIC = [field.name for field in attrs.fields(uno.State) if not field.name.startswith("_")]


def after_red_one(**hooks):
    return play(position(HANDS, "red 6", house_rules=[plugin(**hooks)]), "0 r1")


@pytest.mark.parametrize("name", [*sorted(set(PUBLIC) - {"color"}), "top", "next_player", "mine", "_game"])
def test_only_the_colour_can_be_assigned(name):
    with pytest.raises(uno.PluginError, match=rf"'mine'.*table\.{name} can't be assigned\. .*table\.\w+"):
        after_red_one(uno_move_made=lambda table: setattr(table, name, getattr(table, name, 0)))


@attrs.frozen
class WinAtOnce(Effect):
    def apply(self, table):
        table.round_winner = 0


def test_an_effect_that_assigns_is_told_the_method_and_the_line():
    with pytest.raises(uno.PluginError, match=r"'mine'.*WinAtOnce.*table\.move.*test_immutability.py, line \d+"):
        play(position(HANDS, "red 6", house_rules=[on_red_one(WinAtOnce())]), "0 r1")


@pytest.mark.parametrize("color", ["Blue", "mauve", "", 3, ["red"]])
def test_a_colour_must_be_in_play(color):
    with pytest.raises(uno.PluginError, match=r"'mine'.*table\.color must be None or one of"):
        after_red_one(uno_move_made=lambda table: setattr(table, "color", color))


@pytest.mark.parametrize("color", ["blue", None])
def test_a_valid_colour_is_kept(color):
    assert after_red_one(uno_move_made=lambda table: setattr(table, "color", color)).color == color


def test_a_table_that_was_kept_cannot_change_the_state_that_came_of_it():
    kept = []
    state = after_red_one(uno_move_made=lambda table: kept.append(table))
    saved = uno.dumps(state)
    for misuse in (Table.skip, Table.reverse, lambda t: t.take(0, 1), lambda t: setattr(t, "color", "blue")):
        with pytest.raises(AttributeError):
            misuse(kept[0])
    assert uno.dumps(state) == saved


given_states = []


@attrs.frozen
class Watchful(ChooseColor):
    def choices(self, state, seat):
        given_states.append((state, uno.to_data(state)))
        return super().choices(state, seat)

    def answer(self, table, seat, choice):
        table.color = choice


def test_a_playout_changes_no_state_that_a_plugin_was_given():
    start = uno.new_game(2, house_rules=[plugin(uno_card_effects=lambda: [Watchful()])], seed=1)
    given_states.append((start, uno.to_data(start)))
    playout(start, random.Random(1))
    assert len(given_states) > 5
    for state, saved in given_states:
        assert type(state) is uno.State
        assert uno.to_data(state) == saved


def test_hooks_read_the_phase_that_is_beginning():
    turns, rounds = [], []
    watcher = plugin(
        uno_turn_started=lambda table: turns.append((table.phase, table.to_act)),
        uno_round_started=lambda table: rounds.append((table.phase, table.to_act, table.dealer)),
    )
    state = position(["green 1, red 2", "red 1"], "red 6", draw="green 9", house_rules=[watcher])
    state = play(state, "0 draw", "0 pass")
    assert turns == [("play", 1)]
    play(state, "1 r1", "0 deal")
    assert rounds == [("play", 0, 0)]


def test_a_state_offers_none_of_the_engines_fields():
    state = uno.new_game(2)
    for name in ("pending", "agenda", "key", "memory", "tables", "table"):
        assert not hasattr(state, name)
