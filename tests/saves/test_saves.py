"""Saves, records, and what loading refuses."""

import json
import os
import random
import sys
from importlib import resources

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EDITIONS, FIXTURES, cards_of, keeps_all_of, mix, play, plugin, python, wander

import uno_rules as uno
from uno_rules.bots import heuristic_bot
from uno_rules.testing import position

FILES = sorted(FIXTURES.glob("format_*/*.json"))
SAVES = [entry["save"] for path in FILES for entry in json.loads(path.read_text("utf-8"))]
SCHEMA = json.loads((resources.files("uno_rules") / "save.schema.json").read_text("utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
KINDS = {"state": uno.State, "view": uno.View, "action": uno.Action, "event": uno.Event, "record": uno.Record}
CHALLENGE = play(
    position(["wild_draw_two, red 1", "blue 1", "blue 2"], "red 6", players=["Zoë", "北", "C"]), "0 +2 red"
)


def played_on(state, steps=60):
    """What becomes of a game, in terms that no change of format touches."""
    for _ in range(steps):
        if not state.is_over:
            state = uno.step(state, uno.legal_actions(state)[0])
    return [state.tick, state.to_act, list(state.scores), [", ".join(map(str, hand)) for hand in state.hands]]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_format_always_loads_and_plays_on_as_it_did(path):
    for entry in json.loads(path.read_text("utf-8")):
        VALIDATOR.validate(entry["save"])
        value = uno.loads(json.dumps(entry["save"]), KINDS[entry["save"]["kind"]])
        assert keeps_all_of(json.loads(uno.dumps(value))["data"], entry["save"]["data"])
        if isinstance(value, uno.State):
            assert played_on(value) == entry["future"]
        elif isinstance(value, uno.Record):
            assert played_on([*value.replay()][-1]) == entry["future"]


def test_the_fixtures_cover_every_edition_in_each_of_its_phases():
    found = {
        (s["data"]["rules"]["variant"], s["data"]["phase"]) for s in SAVES if (s["format"], s["kind"]) == (1, "state")
    }
    usual = {"play", "drawn", "color", "target", "stack", "challenge", "round_over", "game_over"}
    differences = {
        "pocket_pizza": {"give"},
        "no_mercy": {"challenge"},
        "all_wild": {"color", "challenge"},
        "attack": {"drawn", "stack", "challenge"},
    }
    assert found == {(variant, phase) for variant in EDITIONS for phase in usual ^ differences.get(variant, set())}


@pytest.mark.parametrize("variant", EDITIONS)
def test_everything_survives_a_save_and_fits_the_schema(variant):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    seen = set()
    for state in wander(uno.new_game(3, variant, house_rules=mix(variant), seed=4, hand_size=4), 4, 200):
        view = uno.observe(state, state.to_act)
        for value in (state, view, *state.events, *view.events, *view.legal_actions):
            text = uno.dumps(value)
            assert uno.loads(text, type(value)) == value
            if (type(value), state.phase) not in seen:
                seen.add((type(value), state.phase))
                VALIDATOR.validate(json.loads(text))


def test_the_schema_refuses_what_is_not_a_save():
    assert not VALIDATOR.is_valid(json.loads(edited(to_act="one")))


def test_a_game_goes_on_identically_in_another_process():
    """On another Python too, where UNO_OTHER_PYTHON names one that has the library."""
    code = (
        "import sys, uno_rules as uno\nstate = uno.loads(sys.stdin.read())\n"
        "while not state.is_over: state = uno.step(state, uno.legal_actions(state)[0])\nprint(uno.dumps(state))"
    )
    for variant in ("flip", "attack"):
        start = state = [*wander(uno.new_game(3, variant), seed=1, steps=30)][-1]
        while not state.is_over:
            state = uno.step(state, uno.legal_actions(state)[0])
        other = os.environ.get("UNO_OTHER_PYTHON", sys.executable)
        there = python("-c", code, input=uno.dumps(start), env={**os.environ, "PYTHONHASHSEED": "7"}, program=other)
        assert uno.loads(there) == state


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", None])
def test_a_save_that_an_editor_or_a_database_rewrote(encoding):
    text = json.dumps(json.loads(uno.dumps(CHALLENGE)), indent="\t", sort_keys=True, ensure_ascii=False) + "\n"
    text = text.replace("\n", "\r\n")
    assert uno.loads(text.encode(encoding) if encoding else "\ufeff" + text) == CHALLENGE


def test_whole_numbers_may_gain_or_lose_their_point():
    state = uno.new_game(2, "attack", options={"fire_chance": 1})
    for number in (float, int):
        again = json.loads(uno.dumps(state), parse_int=number, parse_float=lambda text, n=number: n(float(text)))
        assert uno.dumps(uno.loads(json.dumps(again))) == uno.dumps(state)


def edited(**changes):
    save = json.loads(uno.dumps(CHALLENGE))
    for name, value in changes.items():
        where = next(part for part in (save, save["data"], save["data"]["rules"]) if name in part)
        where[name] = value(where[name]) if callable(value) else value
    return json.dumps(save)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (edited()[:-9], "cut short"),
        (b"\xff\xff\xff\xff", "UTF-8"),
        (None, "text or bytes"),
        ("[]", "not a uno-rules save"),
        ("[" * 500_000, "nested"),
        (" " * 1_000_001, "too large"),
        (edited().replace('"tick"', '"round"'), "twice"),
        (edited(format=4), "newer format 4"),
        (edited(teams=[[0, 1], [2]]), "teams are not those of the rules"),
        (edited(places=[0]), "has a place and is still in play"),
        (edited(knocked_out=[1]), "knocked out"),
        (uno.dumps(uno.Draw(0)), "'action', but 'state'"),
        (edited(draw_pile=lambda pile: [*pile, {"card": "red 1"}]), "red 1 occurs 2 times"),
        (edited(draw_pile=lambda pile: pile[1:]), "missing"),
        (edited(to_act=3), "out of range"),
        (edited(to_act=True), "to_act"),
        (edited(tick=2**53), "out of range"),
        (edited(pending=None), "nothing pending"),
        (edited(phase="give"), "something else pending"),
        (edited(played_on=None), "nobody aimed"),
        (edited(color="pink"), "pink"),
        (edited(direction=0), "direction"),
        (edited(winners=[0]), "winners"),
        (edited(catchable=[0, 0]), "catchable"),
        (edited(in_play=[0, 1]), "out of play holds cards"),
        (edited(players=["A", "a", "B"]), "twice"),
        (edited(players=["A" * 101, "a", "B"]), "100 characters"),
        (edited(players=[str(n) for n in range(300)]), "256 seats"),
        (edited(agenda=[{"type": "Penalty", "count": 900, "to_color": False, "face_up": False}]), "no card has"),
        (edited(followups=[{"type": "os.system"}]), "unknown type"),
        (edited(options={str(n): n for n in range(101)}), "at most 100"),
        (edited(plugins=[{"name": "antigravity", "version": 1, "object": "antigravity"}]), "needs the plugin"),
        (edited(plugins=lambda plugins: [plugins[0] | {"version": 2}]), "version 2"),
        (edited(variant="classic"), "not among its plugins"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_damaged_save_names_the_cause(text, says):
    with pytest.raises(uno.LoadError, match=says):
        uno.loads(text)
    assert "antigravity" not in sys.modules


def test_a_plugin_object_must_be_given_again_even_if_an_installed_one_has_its_name():
    mine = plugin("stacking", uno_catch_penalty=lambda: 4)
    state = uno.new_game(2, house_rules=[mine])
    assert uno.loads(uno.dumps(state), plugins=[mine]) == state
    with pytest.raises(uno.LoadError, match="plugins="):
        uno.loads(uno.dumps(state))


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key not in ("draw_pile", "discard_pile"):
            yield from slots(data[key])


VALUES = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    99,
    1.5,
    2**53 - 1,
    "",
    "play",
    "drawn",
    "red",
    "said",
    [],
    [0],
    [1, 2],
    {},
]


@settings(max_examples=2500)
@given(st.sampled_from(range(len(SAVES))), st.integers(0, 2**32), st.integers(1, 3))
def test_an_edited_save_is_refused_or_can_be_played_on(index, seed, edits):
    rng, save = random.Random(seed), json.loads(json.dumps(SAVES[index]))
    kind = KINDS[save["kind"]]
    for _ in range(edits):
        data, key = rng.choice([*slots(save["data"])] or [(save, "kind")])
        donor = rng.choice(SAVES)["data"]
        data[key] = json.loads(json.dumps(donor[key] if key in donor and rng.random() < 0.6 else rng.choice(VALUES)))
    try:
        state = uno.loads(json.dumps(save), kind)
    except uno.LoadError as error:
        assert len(str(error)) < 1000
        return
    if kind is uno.State:
        views = [uno.observe(state, seat) for seat in range(len(state.players))]
        assert all(uno.describe(event, state.players) for event in state.events)
        for action in [m for view in views for m in view.legal_actions[-3:]] + [uno.Leave(s) for s in state.in_play]:
            if not state.is_over:
                end = [*wander(uno.step(state, action), seed, state.tick + 8)][-1]
                assert len(cards_of(end)) == len(state.rules.deck)


@given(st.binary() | st.text() | st.from_type(int).map(str))
def test_noise_is_a_load_error(noise):
    with pytest.raises(uno.LoadError):
        uno.loads(noise)


def test_a_state_does_not_grow_with_the_game():
    state, rng, lengths = uno.new_game(3, seed=1, target_score=10**6, house_rules=["jump_in"]), random.Random(1), []
    while state.round < 60:
        state = uno.step(state, heuristic_bot(uno.observe(state, state.to_act), rng))
        if state.phase == "round_over":
            lengths.append(len(uno.dumps(state)))
    assert max(lengths[-10:]) < 1.2 * min(lengths[:10])


def test_a_record_replays_an_unseeded_game_with_people_coming_and_going():
    states, actions = [uno.new_game(3, "classic", dealer=1)], []
    for host in [None, uno.Join("Late"), None, uno.Leave(0), None, None]:
        actions.append(host or uno.Timeout(states[-1].to_act))
        states.append(uno.step(states[-1], actions[-1]))
    record = uno.Record.of(states[0], actions[:2]).add(*actions[2:])
    assert [*uno.loads(uno.dumps(record), uno.Record).replay()] == states
    with pytest.raises(uno.LoadError, match="action 7 is refused"):
        uno.from_data(uno.to_data(record.add(uno.Draw(0))), uno.Record)
    for wrong in (states[1], position(["red 1", "red 2"], "red 6")):
        with pytest.raises(uno.SetupError, match="new_game"):
            uno.Record.of(wrong)


def test_a_card_written_as_bare_text_is_refused_with_the_right_shape():
    moved = {"type": "CardsMoved", "source": 0, "target": 1, "count": 1, "cards": ["red 1"], "reason": "gift"}
    for data, kind in [
        ({"type": "Play", "seat": 0, "card": "red 1"}, uno.Move),
        (moved, uno.Event),
        ("red 1", uno.Card),
    ]:
        with pytest.raises(uno.LoadError) as caught:
            uno.from_data(data, kind)
        assert '{"card": "red 1"}' in str(caught.value)
