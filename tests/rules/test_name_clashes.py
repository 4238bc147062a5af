"""Somebody's plugin that had a name before a built-in one did keeps its games and its saves."""

import json
import pickle

import pytest
from support import EDITIONS, play, plugin, sizes

import uno_rules as uno
from uno_rules._built_in import YIELDING
from uno_rules.testing import position

THEIRS = "from uno_rules import hookimpl\n@hookimpl\ndef uno_catch_penalty():\n    return 5\n"
HANDS = ["red 1, red 2", "blue 1", "blue 2", "blue 3"]


def caught(state):
    return sizes(play(state, "0 r1", "1 catch 0"))[0] - 1


@pytest.mark.parametrize("name", YIELDING)
def test_an_installed_plugin_wins_on_every_edition(name, installed):
    installed(f"their_{name}", name, THEIRS)
    for variant in EDITIONS:
        assert uno.new_game(3, variant, house_rules=[name]).teams == ((0,), (1,), (2,))
    state = position(HANDS, "red 6", house_rules=[name])
    assert caught(state) == 5
    assert caught(uno.loads(uno.dumps(state))) == 5
    assert [info.description for info in uno.available() if info.name == name] == [""]


def test_a_save_of_ours_goes_on_under_ours_once_theirs_is_installed(installed):
    ours = position(HANDS, "red 6", house_rules=["teams"])
    saved, pickled = uno.dumps(ours), pickle.dumps(ours)
    installed("their_later_teams", "teams", THEIRS)
    namesake = plugin("teams", uno_catch_penalty=lambda: 5)
    for state in (uno.loads(saved), uno.loads(saved, plugins=[namesake]), pickle.loads(pickled)):
        assert state == ours
        assert caught(state) == 2


def test_a_save_of_theirs_never_goes_on_under_ours(installed, monkeypatch):
    installed("their_deflect_of_old", "deflect", THEIRS)
    theirs = position(HANDS, "red 6", house_rules=["deflect"])
    monkeypatch.undo()
    assert theirs.rules != uno.make_rules(house_rules=["deflect"])
    with pytest.raises(uno.LoadError, match="needs the plugin 'deflect'"):
        uno.loads(uno.dumps(theirs))


@pytest.mark.parametrize("theirs_first", [True, False])
def test_their_option_keeps_its_name_and_stacking_stays_as_it_was(theirs_first):
    option = uno.Option("stack_on", "any", "Something of their own.")
    theirs = plugin(uno_info=lambda: uno.Info("mine", options=[option]))
    house_rules = [theirs, "stacking"] if theirs_first else ["stacking", theirs]
    hands = ["red draw_two, red 1, red 2", "wild_draw_four, blue 1"]
    state = play(position(hands, "red 6", variant="classic", house_rules=house_rules), "0 red +2")
    assert state.rules.options["stack_on"] == "any"
    assert uno.legal_actions(state) == (uno.Accept(1),)


def test_a_record_of_format_1_is_replayed_with_draws_that_ignore_offered_cards():
    nines = plugin(uno_extra_moves=lambda: [uno.effects.Offer(uno.Card(color, "9")) for color in ("red", "blue")])

    def draws(seed, version):
        start = uno.new_game(2, house_rules=["draw_to_match", nines], seed=seed)
        save = json.loads(uno.dumps(uno.Record.of(start, [uno.Timeout(start.to_act)]))) | {"format": version}
        record = uno.loads(json.dumps(save), uno.Record, plugins=[nines])
        assert uno.loads(uno.dumps(record), uno.Record, plugins=[nines]) == record
        return [*record.replay()][-1].hands

    def without_offers(seed):
        start = uno.new_game(2, house_rules=["draw_to_match"], seed=seed)
        return uno.step(start, uno.Timeout(start.to_act)).hands

    assert all(draws(seed, 1) == without_offers(seed) for seed in range(40))
    assert any(draws(seed, 2) != without_offers(seed) for seed in range(40))
