"""The verbs that take a sort of card together with a count, and penalties that are not fixed."""

import pytest
from support import asked, at, hand, listed, on_red_one, play, plugin, sizes, told, waiting

import uno_rules as uno
from uno_rules.effects import (
    Cards,
    Discard,
    DrawCard,
    Give,
    Penalty,
    Redraw,
    ShowOrTake,
    Steal,
    Take,
    TakeUntil,
    TargetedPenalty,
)
from uno_rules.testing import check_variant, position

RED, ACTIONS, WILDS = Cards(color="red"), Cards(action=True), Cards(wild=True)
MINE, BOB, CY = (
    "red 1, blue skip, green reverse, blue draw_two, blue 2, wild",
    "red 4, red 5, green 6",
    "blue 7, blue 8",
)
PILE = "green 1, green 2, green 3, wild, green 4"
SENTENCES = {
    Discard(
        ACTIONS, count=2, optional=True
    ): "You may discard up to 2 cards. That applies only to this sort of card: action cards.",
    Give(
        1, "you", by="others", cards=RED
    ): "Every other player gives you 1 card. That applies only to this sort of card: red.",
    Give(who="next", cards=ACTIONS): (
        "The next player gets your cards, which you choose one by one. "
        "That applies only to this sort of card: action cards."
    ),
    Give(1, "you", by="chosen"): "A player of your choice gives you 1 card.",
    Steal(
        2, "next", cards=RED
    ): "The next player gives you 2 random cards. That applies only to this sort of card: red.",
    Take(1, cards=WILDS): "You take 1 card. That applies only to this sort of card: wilds.",
    Redraw(
        count=2, cards=Cards(number=True)
    ): "You replace 2 cards of your choice with new ones. That applies only to this sort of card: number cards.",
    TakeUntil(
        WILDS, "next", at_most=2
    ): "The next player takes cards until one of these comes: wilds. The limit is 2 cards.",
    ShowOrTake(
        Cards(color="green"), 3
    ): "Every other player shows a card of this sort: green. Whoever can't takes 3 cards.",
    Penalty(
        0, until=WILDS, at_most=5
    ): "The next player takes cards until one of these comes: wilds. The limit is 5 cards. They also miss their turn.",
    Penalty(2, per=RED, at_most=3): "The next player takes 2 cards for each of these that they hold: red. "
    "The limit is 3 cards. They also miss their turn.",
}


def after(effect, *lines, house_rules=()):
    return play(at(MINE, BOB, CY, draw=PILE, house_rules=[on_red_one(effect), *house_rules]), "0 red 1", *lines)


def test_up_to_two_action_cards_are_discarded():
    state = after(Discard(ACTIONS, count=2, optional=True))
    assert listed(state) == ["choose done", "choose green reverse", "choose blue skip", "choose blue draw_two"]
    state = play(state, "0 blue skip", "0 green reverse")
    assert (hand(state, 0), waiting(state)) == ("blue 2, blue draw_two, wild", (1, "play"))


def test_everyone_gives_a_red_card_and_whoever_has_none_is_asked_all_the_same():
    state = after(Give(1, "you", by="others", cards=RED))
    assert listed(state) == ["choose red 4", "choose red 5"]
    state = play(state, "1 red 5")
    assert (waiting(state), listed(state)) == ((2, "give"), ["choose done"])
    assert asked(state) == "You have no such card, so choose to be done."
    assert sizes(play(state, "2 done")) == (6, 2, 2)


def test_whoever_has_the_most_gives_to_whoever_has_the_fewest():
    assert sizes(after(Give(1, "fewest", by="most"), "0 blue 2")) == (4, 3, 3)


def test_a_chosen_player_gives():
    state = after(Give(1, "you", by="chosen"))
    assert asked(state) == "Choose who gives cards."
    assert sizes(play(state, "0 Cy", "2 blue 7")) == (6, 3, 1)


def test_only_cards_of_the_sort_are_stolen_taken_or_replaced():
    assert hand(after(Steal(3, "next", cards=RED)), 1) == "green 6"
    assert hand(after(Take(1, "next", cards=WILDS)), 1) == "green 6, red 4, red 5, wild"
    state = after(Redraw(count=2, cards=Cards(number=True), under="draw"), "0 blue 2", "0 done")
    assert (hand(state, 0), str(state.draw_pile[-1])) == (
        "blue draw_two, blue skip, green 1, green reverse, wild",
        "blue 2",
    )


def test_whoever_cannot_show_takes_cards():
    assert told(after(ShowOrTake(Cards(color="green"), 3)))[1:] == ["Bob shows green 6.", "Cy draws 3 cards."]


@pytest.mark.parametrize(
    ("effect", "taken", "to_act"),
    [
        (TakeUntil(WILDS, "next", at_most=2), 2, 1),
        (Penalty(0, until=WILDS, at_most=5), 4, 2),
        (Penalty(1, until=WILDS, at_most=2), 3, 2),
        (Penalty(0, to_color=True, at_most=5), 5, 2),
        (Penalty(2, per=RED), 4, 2),
        (Penalty(2, per=RED, at_most=3), 3, 2),
    ],
)
def test_a_limit_stops_the_taking_and_such_a_penalty_cannot_be_answered(effect, taken, to_act):
    state = after(effect, house_rules=["stacking", "defense_pack"])
    assert (sizes(state)[1], waiting(state)) == (3 + taken, (to_act, "play"))


@pytest.mark.parametrize("wrong", [{"at_most": 3}, {"until": WILDS, "per": RED}, {"per": RED, "at_most": -1}])
def test_a_penalty_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(ValueError, match="Penalty"):
        Penalty(1, **wrong)


@pytest.mark.parametrize("effect", SENTENCES, ids=repr)
def test_each_explains_itself_and_keeps_every_invariant(effect):
    card = type(
        "Card",
        (),
        {"uno_cards": uno.hookimpl(lambda self: [uno.CardSpec("wild_it", copies=8, points=9, effects=[effect])])},
    )()
    rules = uno.make_rules(house_rules=[card], single_round=True)
    assert uno.Narrator([], rules=rules).explain(uno.Card(None, "wild_it"), brief=True) == SENTENCES[effect]
    check_variant(rules, games=1, steps=40)


@pytest.mark.parametrize(
    ("verb", "count"),
    [(Discard(RED), 2), (Discard(1), 1), (Discard(RED, "next"), 0), (Give(2), 2), (Take(2), -2), (Steal(1), -1)],
)
def test_a_verb_says_how_many_cards_go_with_its_card_whichever_way_it_is_asked(verb, count):
    card, *rest = map(uno.Card.parse, ["red 1", "red 2", "red 3", "blue 4"])
    assert verb.sheds(card, rest) == verb.sheds_with(uno.Play(0, card), rest) == count


@pytest.mark.parametrize(
    "effect",
    [
        Penalty(1, to_color=1, face_up=0),
        TargetedPenalty(1, skips=1),
        Discard(Cards(wild=1, action=1, number=0), optional=1),
        DrawCard(1, 0, 1),
    ],
)
def test_a_flag_given_as_a_number_can_be_saved(effect):
    mine = on_red_one(Take(1, "chosen"), effect)
    state = play(position([MINE, BOB, CY], "red 3", variant="classic", house_rules=[mine]), "0 r1")
    assert state.phase == "target"
    assert uno.loads(uno.dumps(state), plugins=[mine]) == state


def test_peeking_at_fewer_than_no_cards_shows_none():
    seen = []
    mine = plugin(uno_move_made=lambda table: seen.extend([table.peek(-1), table.peek(1)]))
    play(position([MINE, BOB], "red 3", draw=PILE, variant="classic", house_rules=[mine]), "0 r1")
    assert seen == [(), (uno.Card("green", "1"),)]
