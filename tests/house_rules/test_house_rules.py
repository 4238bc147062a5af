"""The house rules, alone and where they meet."""

from itertools import combinations

import pytest
from support import CROWDED, hand, listed, on_red_one, play, refusal, sizes, waiting

import uno_rules as uno
from uno_rules.effects import Challengeable, Penalty
from uno_rules.testing import check_variant, opening, position

FIRST_RULES = "stacking seven_zero jump_in draw_to_match force_play no_bluffing auto_pass low_score".split()  # noqa: SIM905
#: Which of this file's rules each edition takes. test_rule_matrix.py combines all the house rules.
ALLOWED = {
    "pocket_pizza": FIRST_RULES,
    "classic": FIRST_RULES,
    "flip": FIRST_RULES,
    "no_mercy": ["jump_in", "low_score"],
    "all_wild": ["stacking", "low_score"],
    "attack": ["seven_zero", "jump_in", "low_score"],
}


def game(rules, *hands, top="red 6", variant="classic", **more):
    return position(hands, top, variant=variant, house_rules=rules.split(), **more)


@pytest.mark.parametrize(
    ("variant", "rules"),
    [(v, rules) for v in ALLOWED for rules in [(), *combinations(ALLOWED[v], 2), ALLOWED[v][::-1]]],
    ids=lambda value: value if isinstance(value, str) else "+".join(value),
)
def test_every_edition_conforms_with_each_pair_and_with_all_that_it_allows(variant, rules):
    check_variant(variant, house_rules=rules, games=2 if len(rules) == 2 else 6, steps=80, seed="+".join(rules))


@pytest.mark.parametrize("extra", ["swap", "shuffle"])
def test_the_112_card_form_conforms(extra):
    check_variant("classic", options={"extra_wilds": extra}, house_rules=FIRST_RULES, games=4)


@pytest.mark.parametrize(("variant", "rule"), [(v, r) for v in ALLOWED for r in FIRST_RULES if r not in ALLOWED[v]])
def test_the_rest_is_refused_with_a_reason(variant, rule):
    with pytest.raises(uno.SetupError, match=rf"{rule}.*{variant}: \w+"):
        uno.new_game(2, variant, house_rules=[rule])


def test_jump_in_is_refused_for_a_deck_without_twins():
    with pytest.raises(uno.SetupError, match="twin"):
        uno.new_game(2, house_rules=["jump_in"], options={"plain_wilds": 1})


def test_stacking_asks_a_victim_who_has_no_answer():
    state = play(game("stacking", "red draw_two, red 1, red 2", "wild_draw_four, red 3"), "0 red +2")
    assert (waiting(state), listed(state), refusal(state, "1 +4 red")) == (
        (1, "stack"),
        ["accept"],
        "card_does_not_answer",
    )


def test_stacking_a_turned_up_penalty_cannot_be_answered():
    state = opening(3, "red draw_two", variant="classic", house_rules=["stacking"])
    assert (waiting(state), sizes(state)) == ((1, "play"), (9, 7, 7))


@pytest.mark.parametrize(("kept", "after", "to_act"), [("green 1", (2, 10, 1), 2), ("red 1", (2, 2, 11), 0)])
def test_stacking_only_the_newest_wild_is_challenged(kept, after, to_act):
    state = game("stacking", "wild_draw_four, red 2, red 3", f"wild_draw_four, blue 1, {kept}", "blue 2")
    state = play(state, "0 +4 green", "1 +4 blue", "2 challenge")
    assert (sizes(state), state.to_act, state.color) == (after, to_act, "blue")


def test_stacking_a_last_card_hands_over_the_whole_sum_unanswered():
    state = game("stacking", "wild_draw_four, red 2, red 3", "wild_draw_four", "wild_draw_four")
    state = play(state, "0 +4 green", "1 +4 blue")
    assert (state.round_winner, sizes(state)) == (1, (2, 0, 9))


def test_stacking_leaves_draws_to_a_colour_and_targeted_cards_alone():
    state = game("stacking", "wild_draw_color, teal 1, teal 2", "wild_draw_color", top="pink 5", variant="flip")
    assert listed(play(state, "0 draw color pink")) == ["accept", "challenge"]
    card = "wild_targeted_draw_two"
    state = play(game("stacking", f"{card}, wild, wild", card, top="wild", variant="all_wild"), f"0 {card}")
    assert (waiting(state), sizes(state)) == ((1, "play"), (2, 3))


def test_stacking_with_no_bluffing_has_answers_but_no_challenge():
    state = play(game("no_bluffing stacking", "wild_draw_four, red 2, red 3", "wild_draw_four"), "0 +4 red")
    assert (state.phase, listed(state)[-2:]) == ("stack", ["play wild_draw_four blue", "accept"])


def test_no_bluffing_still_puts_back_a_turned_up_drawing_wild():
    assert str(opening(2, "wild_draw_four, red 1", variant="classic", house_rules=["no_bluffing"]).top) == "red 1"


@pytest.mark.parametrize("order", [1, -1])
def test_house_rules_work_on_a_card_they_never_heard_of_in_any_order(order):
    rules = ["no_bluffing", "stacking", on_red_one(Challengeable(Penalty(3), Penalty(5)))][::order]
    state = position(
        ["red 1, red 2, red 3", "red 1, red 4, red 5", "blue 1"], "red 6", variant="classic", house_rules=rules
    )
    state = play(state, "0 r1", "1 r1")
    assert (listed(state), sizes(play(state, "2 accept"))) == (["accept"], (2, 2, 7))


def test_seven_zero_with_two_players_both_swap_unasked():
    for card in ("red 7", "red 0"):
        state = play(game("seven_zero", f"{card}, red 1, red 2", "blue 1, blue 2"), f"0 {card}")
        assert (hand(state, 0), waiting(state)) == ("blue 1, blue 2", (1, "play"))


@pytest.mark.parametrize("card", ["red 7", "red 0"])
def test_seven_zero_a_last_or_turned_up_card_moves_no_hands(card):
    assert play(game("seven_zero", card, "blue 1", "blue 2"), f"0 {card}").round_winner == 0
    plain = opening(3, card, variant="classic")
    assert opening(3, card, variant="classic", house_rules=["seven_zero"]).hands == plain.hands


def test_seven_zero_the_call_covers_the_hand_received():
    state = game("seven_zero", "red 7, red 1, red 2", "blue 1", "blue 2, blue 3")
    assert play(state, "0 r7", "0 1").catchable == (0,)
    assert play(state, "0 r7 uno", "0 1").catchable == ()


def test_a_catch_during_a_prompt_leaves_the_prompt():
    asked = play(game("seven_zero", "red 7, red 1", "blue 1", "blue 2, blue 3"), "0 r7")
    caught = play(asked, "2 catch 0")
    assert (waiting(caught), caught.decision, sizes(caught)) == ((0, "target"), asked.decision, (3, 1, 2))
    assert (sizes(play(caught, "0 1")), play(caught, "0 1").catchable) == ((1, 3, 2), (0,))
    assert play(asked, "0 uno", "0 1").catchable == (1,)


def test_jump_in_needs_a_card_that_was_played_and_not_yet_answered():
    state = game("jump_in", "red 3, red 1, red 2", "blue 1", "red 3, red 6, red 4")
    assert listed(state, 2) == []
    assert listed(play(state, "0 r3"), 2) == ["play red 3"]
    assert refusal(play(state, "0 r3", "1 draw", "1 pass", "2 draw", "2 pass"), "2 r3") == "not_your_turn"


def test_jump_in_on_ones_own_card():
    state = play(game("jump_in", "red 3, red 3, red 2, red 1", "blue 1", "blue 2"), "0 r3")
    again = play(state, "0 r3")
    assert (sizes(again), again.to_act, again.decision > state.decision) == ((2, 1, 1), 1, True)


def test_jump_in_cancels_a_skip_or_a_reverse():
    def jumped(card):
        return play(
            game("jump_in", f"{card}, red 1, red 2", f"{card}, blue 1, blue 2", "blue 3", "blue 4"),
            f"0 {card}",
            f"1 {card}",
        )

    assert jumped("red skip").to_act == 3
    assert (jumped("red reverse").direction, jumped("red reverse").to_act) == (-1, 0)


def test_jump_in_leaves_a_penalty_that_was_drawn():
    state = game("jump_in", "red draw_two, red 1, red 2", "blue 1", "blue 2", "red draw_two, blue 3, blue 4")
    assert sizes(play(state, "0 red +2", "3 red +2")) == (4, 3, 1, 2)


def test_jump_in_cancels_a_pending_challenge_and_the_jumper_names_the_colour():
    state = game("jump_in", "wild_draw_four, red 1, red 2", "blue 1", "wild_draw_four, blue 3, blue 4")
    state = play(state, "0 +4 red", "2 +4 blue")
    assert (waiting(state), state.color, sizes(play(state, "0 accept"))) == ((0, "challenge"), "blue", (6, 1, 2))


def test_jump_in_on_a_stack_replaces_the_newest_card_but_an_answer_adds():
    hands = ["red draw_two, red 1, red 2", "blue draw_two, red 3, red 4", "red 5", "blue draw_two, blue 3, blue 4"]
    state = play(game("jump_in stacking", *hands), "0 red +2", "1 blue +2", "3 blue +2")
    assert (waiting(state), uno.observe(state, None).penalty) == ((0, "stack"), 4)
    state = game("jump_in stacking", hands[0], "red draw_two, red 3, red 4", "red 5")
    assert uno.observe(play(state, "0 red +2", "1 red +2"), None).penalty == 4


def test_jump_in_with_a_last_card_wins_and_hands_over_the_stack():
    state = game("jump_in stacking", "red draw_two, red 1, red 2", "blue 1", "red draw_two")
    state = play(state, "0 red +2", "2 red +2")
    assert (state.round_winner, sizes(state)) == (2, (4, 1, 0))


def test_jump_in_with_a_seven_waits_for_the_first_swap_and_then_swaps_too():
    state = play(game("seven_zero jump_in", "red 7, red 1, red 2", "blue 1, blue 2", "red 7, green 1, green 2"), "0 r7")
    assert listed(state, 2) == []
    state = play(state, "0 1", "2 r7", "2 0")
    assert (hand(state, 2), waiting(state)) == ("blue 1, blue 2", (0, "play"))


def test_jump_in_is_not_possible_on_a_flip_or_on_what_it_exposes():
    hands = ["red flip/pink 8, red 1, red 2", "blue 3", "red flip/purple 3, yellow 9/teal 5"]
    assert listed(play(game("jump_in", *hands, top="red 5/teal 5", variant="flip"), "0 red flip"), 2) == []


def test_draw_to_match_stops_when_no_cards_remain():
    state = play(game("draw_to_match", "blue 1", "blue 2", draw="green 1, green 2", rest=1), "0 draw")
    assert (sizes(state)[0], listed(state)) == (3, ["pass"])


@pytest.mark.parametrize("rules", ["draw_to_match", "force_play", "auto_pass", "draw_to_match force_play stacking"])
def test_a_penalty_is_untouched_by_the_rules_for_drawing(rules):
    state = play(game(rules, "wild_draw_four, red 1, red 2", "blue 1", "blue 2"), "0 +4 red", "1 accept")
    assert (sizes(state), waiting(state)) == ((2, 5, 1), (2, "play"))


@pytest.mark.parametrize(
    ("rules", "held", "may_keep"),
    [("force_play", "blue 1", False), ("force_play", "red 1", True), ("force_play no_bluffing", "red 1", False)],
)
def test_force_play_never_forces_a_bluff(rules, held, may_keep):
    assert ("pass" in listed(play(game(rules, held, "blue 2", draw="wild_draw_four"), "0 draw"))) == may_keep


def test_force_play_with_draw_to_match():
    state = play(game("force_play draw_to_match", "blue 1", "blue 2", draw="green 1, red 9"), "0 draw")
    assert (listed(state), refusal(state, "0 pass")) == (["play red 9"], "must_play")


@pytest.mark.parametrize(("card", "after"), [("green 1", (1, "play")), ("red 1", (0, "drawn"))])
def test_auto_pass_asks_only_about_a_playable_card(card, after):
    assert waiting(play(game("auto_pass", "blue 1", "blue 2", draw=card), "0 draw")) == after


@pytest.mark.parametrize(("scores", "winners"), [((30, 495, 20), (2,)), ((22, 495, 20), ()), ((30, 490, 20), ())])
def test_low_score_the_one_lowest_wins_once_someone_reaches_the_target(scores, winners):
    assert play(game("low_score", "red 1", "blue 9", "blue 2", scores=scores), "0 r1").winners == winners


def test_low_score_ignores_leavers():
    state = game("low_score", "red 1", "blue 9", "blue 2", scores=(30, 495, 0))
    assert play(state, "2 leave", "0 r1").winners == (0,)


def test_low_score_a_knock_out_adds_250():
    assert play(game("low_score", CROWDED, "red 1", "red 2", variant="no_mercy"), "0 draw", "1 r1").scores == (
        250,
        0,
        2,
    )


def test_low_score_the_last_player_standing_adds_their_hand_too():
    state = game("low_score", "red draw_two, red 1, red 2", CROWDED, variant="no_mercy")
    assert play(state, "0 red +2", "1 accept").scores == (3, 250)
