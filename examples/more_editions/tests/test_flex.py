import pytest
import uno_rules as uno
from uno_more_editions.flex import Power, has_power
from uno_rules import testing
from uno_rules.effects import Note

from scripts import X, Y, at, notes, play, refusal, sizes, waiting


def flex(*hands, red=(), **setup):
    return at("flex", *hands, memory=[Note(seat, Power(False)) for seat in red], **setup)


def powers(state):
    return [has_power(state, seat) for seat in state.in_play]


def test_a_second_colour_costs_the_power_and_the_main_colour_is_then_in_force():
    state = play(flex("blue flex_red_2, red 1, red 3", X), "0 blue flex_red_2")
    assert (state.color, powers(state)) == ("blue", [False, True])
    assert refusal(flex("blue flex_red_2, red 1", X, red=[0]), "0 blue flex_red_2") == "card_does_not_match"


def test_a_flex_number_that_fits_anyway_costs_nothing():
    assert powers(play(flex("blue flex_red_2, red 1, red 3", X, top="red 2"), "0 blue flex_red_2")) == [True, True]


def test_a_drawn_card_can_go_on_its_second_colour_and_no_other_card_can_then():
    state = play(flex("blue flex_red_4, blue 1", X, draw="blue flex_red_2"), "0 draw")
    assert [*map(str, uno.observe(state, 0).plays)] == ["blue flex_red_2"]
    assert "turn your power card red" in notes(state, 0)[-1]


def test_only_the_player_is_told_which_cards_would_spend_the_power():
    state = play(flex("red 1, red 2, red 3", "blue flex_red_4, red 6"), "0 red 1")
    assert notes(state, 1) == ("It would turn your power card red to play blue 4 (or red).",)
    assert notes(state, 0) == ()


def test_every_power_card_is_shown_and_starts_green_whatever_is_turned_up():
    state = testing.opening(["Ann", "Bob"], "red flip_1", variant="flex")
    assert notes(state, None) == ("🟢 Ann has a green power card.", "🟢 Bob has a green power card.")


@pytest.mark.parametrize(
    ("card", "answers", "held", "to_act"),
    [
        ("red flex_skip", ["regular"], (2, 3, 3), 2),
        ("red flex_skip", ["flex"], (2, 3, 3), 0),
        ("red flex_reverse", ["regular"], (2, 3, 3), 2),
        ("red flex_reverse", ["flex"], (2, 3, 3), 1),
        ("red flex_draw_two", ["regular"], (2, 5, 3), 2),
        ("red flex_draw_two", ["flex"], (2, 4, 4), 1),
        ("flex_wild_all_draw", ["regular"], (2, 3, 3), 1),
        ("flex_wild_all_draw", ["flex"], (2, 5, 5), 1),
        ("flex_wild_target_draw_two", ["flex", "1"], (2, 5, 3), 1),
        ("flex_wild_draw_four", ["flex", "2"], (2, 3, 7), 1),
    ],
)
def test_each_side_of_each_card(card, answers, held, to_act):
    state = play(flex(f"{card}, red 1, red 2", X, Y), f"0 {card}{' red' * ('wild' in card)}")
    state = play(state, *[f"0 choose {answer}" for answer in answers])
    assert (sizes(state), waiting(state)) == (held, (to_act, "play"))
    assert has_power(state, 0) == (answers[0] == "regular")


def test_flips_turn_power_cards_either_way_and_all_red_turns_all_green():
    hands = "red flip_1, wild_all_flip, red 1", X, Y
    assert powers(play(flex(*hands, red=[0]), "0 red flip_1")) == [True, True, True]
    assert powers(play(flex(*hands, red=[1]), "0 wild_all_flip red")) == [False, True, False]
    assert powers(play(flex(*hands, red=[1, 2]), "0 red flip_1")) == [True, True, True]
    assert powers(play(flex(*hands, red=[0, 1]), "2 leave")) == [True, True]


def test_nobody_is_asked_with_red_power_for_a_last_card_or_for_an_answer():
    assert waiting(play(flex("red flex_skip, red 1", X, Y, red=[0]), "0 red flex_skip")) == (2, "play")
    assert sizes(play(flex("red flex_draw_two", X, Y), "0 red flex_draw_two")) == (0, 5, 3)
    state = flex("red draw_two, red 1", "blue flex_draw_two, red 3", Y, house_rules=["stacking"])
    state = play(state, "0 red draw_two", "1 blue flex_draw_two")
    assert (waiting(state), uno.observe(state, 2).penalty) == ((2, "stack"), 4)


@pytest.mark.parametrize(("rest", "held"), [("wild_all_flip", (5, 3)), ("red 1", (5, 3)), ("blue 1", (1, 9))])
def test_a_wild_in_hand_makes_a_regular_draw_four_a_bluff(rest, held):
    state = play(flex(f"flex_wild_draw_four, {rest}", X), "0 flex_wild_draw_four blue", "0 regular", "1 challenge")
    assert sizes(state) == held


def test_a_marked_number_is_a_number_for_the_house_rules():
    assert play(flex("red flip_1", X, house_rules=["clean_finish"]), "0 red flip_1").round_winner == 0
    state = play(flex("red 1, blue flip_1, blue 2", X, house_rules=["same_number"]), "0 red 1")
    assert [*map(str, uno.observe(state, 0).plays)] == ["blue flip_1"]
    assert testing.opening(2, "red flip_1", variant="flex", house_rules=["number_start"]).top.kind == "flip_1"
