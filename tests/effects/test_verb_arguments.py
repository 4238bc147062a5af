import pytest
from support import hand, listed, on_red_one, play, sizes, waiting

import uno_rules as uno
from uno_rules import testing
from uno_rules.effects import Cards, CatchUp, Discard, Give, Redraw, Take, TakeUntil

HANDS = ["red 1, red 2, blue 3, wild", "green 1", "yellow 1, yellow 2"]


def after(effect, *lines, **setup):
    rule = on_red_one(effect)
    state = play(testing.position(HANDS, "red 5", variant="classic", house_rules=[rule], **setup), "0 red 1", *lines)
    assert uno.loads(uno.dumps(state), plugins=[rule]) == state
    return state


@pytest.mark.parametrize(
    ("effect", "held"),
    [
        (Take(1, "everyone"), (4, 2, 3)),
        (Discard(Cards(wild=True)), (2, 1, 2)),
        (Discard(Cards(color="red", wild=True)), (1, 1, 2)),
        (TakeUntil(Cards(wild=True), "next"), (3, 3, 2)),
        (CatchUp("everyone", to=5), (5, 5, 5)),
        (CatchUp("next", to="previous"), (3, 2, 2)),
    ],
)
def test_how_many_cards_everyone_holds(effect, held):
    assert sizes(after(effect, draw="blue 9, wild")) == held


def test_only_some_cards_are_redrawn():
    assert hand(after(Redraw(cards=Cards(color="red")), draw="blue 9"), 0) == "blue 3, blue 9, wild"


def test_giving_stops_at_the_cards_to_keep():
    assert sizes(after(Give(who="others", keep=1), "0 red 2", "0 blue 3")) == (1, 2, 3)
    assert waiting(after(Give(3, "next", keep=2), "0 red 2")) == (1, "play")


def test_an_optional_discard_may_stop_early():
    assert sizes(after(Discard(2, optional=True), "0 red 2", "0 done")) == (2, 1, 2)
    assert waiting(after(Discard(1, optional=True), "0 red 2")) == (1, "play")
    assert listed(after(Discard(Cards(color="blue"), optional=True))) == ["choose done", "choose blue 3"]


@pytest.mark.parametrize("effect", [Give(), Give(1, keep=-1), CatchUp(to="most"), Redraw(cards=2)])
def test_a_wrong_argument_is_refused_with_the_verbs_name(effect):
    with pytest.raises(uno.PluginError, match=type(effect).__name__):
        after(effect)
