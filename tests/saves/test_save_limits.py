"""What step accepts can be saved, what dumps writes can be loaded, and loading stays within limits."""

import enum
import subprocess
import sys

import attrs
import pytest
from support import play, plugin, refusal

import uno_rules as uno
from uno_rules import Card
from uno_rules._model import names
from uno_rules.effects import Memory
from uno_rules.testing import opening, position


class Name(str, enum.Enum):  # noqa: UP042 (this kind has another str() than its value)
    A = "Ann"
    B = "Bob"
    C = "Cy"
    D = "Di"


class Color(enum.StrEnum):
    RED = "red"


def test_names_from_an_enum_are_their_values():
    start = uno.new_game([Name.A, Name.B], seed=1)
    actions = [uno.Join(Name.C), uno.Rename(0, Name.D)]
    state = uno.step(uno.step(start, actions[0]), actions[1])
    assert state.players == ("Di", "Bob", "Cy")
    assert refusal(state, uno.Join(Name.C)) == "name_in_use"
    assert uno.loads(uno.dumps(state)) == state
    assert [*uno.loads(uno.dumps(uno.Record.of(start, actions)), uno.Record).replay()][-1] == state


class HostsPlay(uno.Play):
    pass


@pytest.mark.parametrize("kind", [uno.Play, HostsPlay])
def test_an_action_that_step_takes_in_another_form_is_saved_as_it_was_taken(kind):
    wild = Card(None, "wild")
    start = next(s for seed in range(99) if wild in uno.observe(s := uno.new_game(2, seed=seed), 0).plays)
    action = kind(0, wild, Color.RED)
    record = uno.loads(uno.dumps(uno.Record.of(start, [action])), uno.Record)
    assert [*record.replay()][-1] == uno.step(start, action)
    assert uno.loads(uno.dumps(action), uno.Action) == uno.Play(0, wild, "red")
    assert uno.loads(uno.dumps(uno.Choose(0, Color.RED)), uno.Action) in uno.legal_actions(opening(2, "wild"))


@pytest.mark.parametrize(
    "value",
    [uno.Draw(999), uno.Draw("0"), uno.Join("x" * 101), uno.Action(), uno.CardsMoved(0, 1, 2, (), "gift")],
    ids=repr,
)
def test_dumps_refuses_what_loads_would(value):
    with pytest.raises(uno.SetupError, match="can't be saved"):
        uno.dumps(value)


def test_dumps_refuses_a_record_that_is_too_long_to_load(monkeypatch):
    monkeypatch.setattr("uno_rules._saves.saves.MAX_RECORD", 5_000)
    with pytest.raises(uno.SetupError, match=r"at most 5,000.*state instead"):
        uno.dumps(uno.Record.of(uno.new_game(2), [uno.Timeout(0)] * 200))


@attrs.frozen
class Count(Memory):
    whole: int


def test_dumps_names_a_plugins_value_that_does_not_fit_its_annotation():
    mine = plugin(uno_move_made=lambda table: table.remember(Count(0.5)))
    with pytest.raises(uno.PluginError, match=r"0\.5 in Count\.whole"):
        uno.dumps(play(position(["red 1, red 2", "blue 1"], "red 6", house_rules=[mine]), "0 r1"))


def test_the_lowest_score_wins_a_single_round_of_low_score():
    state = uno.new_game(2, "no_mercy", house_rules=["low_score"], single_round=True, seed=2)
    while not state.is_over:
        state = uno.step(state, uno.Timeout(state.to_act))
    assert state.scores == (252, 250)
    assert state.winners == (1,)


def test_a_range_too_long_to_count_is_a_setup_error():
    with pytest.raises(uno.SetupError, match="2 to 5 players"):
        uno.new_game(range(10**30))


def test_the_work_for_a_join_does_not_grow_with_the_seats(monkeypatch):
    def name(number):
        return f"{number:é>100}"

    actions = [action for seat in range(2, 200) for action in (uno.Join(name(seat)), uno.Leave(seat))]
    text = uno.dumps(uno.Record.of(uno.new_game(2, "classic", seed=1), actions))
    calls, normalize = [], names.unicodedata.normalize
    monkeypatch.setattr(names.unicodedata, "normalize", lambda *given: calls.append(1) or normalize(*given))
    uno.loads(text, uno.Record)
    assert len(calls) < 2 * len(actions)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
@pytest.mark.parametrize(
    "part",
    ["{}", "[]", '"ab"', '{"type":0}', "[" * 200 + "]" * 200, '{"":' * 200 + "0" + "}" * 200],
    ids=lambda part: part[:10],
)
def test_a_flood_of_small_parts_is_refused_within_a_gigabyte(part):
    code = f"""
import resource, uno_rules as uno
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
text = "[" + {part + ","!r} * (15_999_990 // {len(part) + 1}) + "0]"
try:
    uno.loads(text, uno.Record)
except uno.LoadError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "not a uno-rules save" in done.stdout, done.stderr
