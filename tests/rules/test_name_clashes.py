"""A plugin that has the name of a built-in one replaces nothing, and its old saves still open."""

import json
import pickle

import pytest
from support import play, plugin, sizes

import uno_rules as uno
from uno_rules.testing import position

THEIRS = "from uno_rules import hookimpl\n@hookimpl\ndef uno_catch_penalty():\n    return 5\n"
HANDS = ["red 1, red 2", "blue 1", "blue 2", "blue 3"]


def caught(state):
    return sizes(play(state, "0 r1", "1 catch 0"))[0] - 1


def in_format_2(state, entry):
    save = json.loads(uno.dumps(state)) | {"format": 2}
    save["data"]["rules"]["plugins"][-1] |= entry
    return json.dumps(save)


@pytest.mark.parametrize("name", ["teams", "stacking", "flip"])
def test_two_plugins_of_one_name_are_an_error_that_names_both(name, installed):
    installed(f"their_{name}", name, THEIRS)
    with pytest.raises(uno.PluginError, match=rf"uno_rules\.\w+\.{name} and their_{name}"):
        uno.make_rules(house_rules=[name])


def test_a_save_of_ours_goes_on_under_ours_once_theirs_is_installed(installed):
    ours = position(HANDS, "red 6", house_rules=["teams"])
    saved, pickled = uno.dumps(ours), pickle.dumps(ours)
    installed("their_later_teams", "teams", THEIRS)
    namesake = plugin("teams", uno_catch_penalty=lambda: 5)
    for state in (uno.loads(saved), uno.loads(saved, plugins=[namesake]), pickle.loads(pickled)):
        assert state == ours
        assert caught(state) == 2


def test_an_old_save_of_theirs_opens_with_their_plugin_and_never_goes_on_under_ours():
    theirs = plugin("deflect", uno_catch_penalty=lambda: 5)
    state = position(HANDS, "red 6", house_rules=[theirs])
    saved = in_format_2(state, {"object": None})
    assert state.rules != uno.make_rules(house_rules=["deflect"])
    assert caught(uno.loads(saved, plugins=[theirs])) == 5
    with pytest.raises(uno.LoadError, match=r"needs the plugin 'deflect'.*not the library's own.*plugins="):
        uno.loads(saved)


def test_an_old_save_keeps_their_option_and_stacking_as_it_was():
    option = uno.Option("stack_on", "any", "Something of their own.")
    theirs = plugin(uno_info=lambda: uno.Info("mine", options=[option]))
    with pytest.raises(uno.PluginError, match="declares the option 'stack_on' again"):
        uno.make_rules(house_rules=["stacking", theirs])
    hands = ["red draw_two, red 1, red 2", "wild_draw_four, blue 1"]
    stand_in = plugin(uno_info=lambda: uno.Info("mine"))
    start = position(hands, "red 6", variant="classic", house_rules=["stacking", stand_in], options={"stack_on": "any"})
    state = play(uno.loads(in_format_2(start, {}), plugins=[theirs]), "0 red +2")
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
