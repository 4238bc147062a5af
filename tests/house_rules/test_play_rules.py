"""The house rules must_play, clean_finish, same_number and number_start."""

import pytest
from support import hand, listed, play, refusal, sizes, waiting

import uno_rules as uno
from uno_rules.testing import opening, position

OTHERS = ("yellow 1, yellow 2", "yellow 3, yellow 4")


def game(rules, *hands, top="red 6", variant="classic", **more):
    return position(hands, top, variant=variant, house_rules=rules.split(), **more)


@pytest.mark.parametrize(
    ("variant", "rule"),
    [
        *(("all_wild", rule) for rule in ("clean_finish", "same_number", "number_start", "deflect")),
        *(("no_mercy", rule) for rule in ("number_start", "hand_limit")),
    ],
)
def test_an_edition_refuses_a_rule_that_makes_no_sense_and_says_why(variant, rule):
    with pytest.raises(uno.SetupError, match=r"(\. This deck|: No Mercy) has \w+") as caught:
        uno.new_game(2, variant, house_rules=[rule])
    assert rule in str(caught.value)
    assert variant in str(caught.value)


def test_must_play_forbids_drawing_with_a_legal_play():
    state = game("must_play", "red 1, blue 2, blue 3", *OTHERS)
    assert listed(state) == ["play red 1"]
    assert refusal(state, "0 draw") == "forbidden"
    with pytest.raises(uno.IllegalActionError, match="have a card to play"):
        play(state, "0 draw")


def test_must_play_lets_a_drawn_card_be_kept():
    state = play(game("must_play", "blue 2, blue 3", *OTHERS, draw="red 1"), "0 draw")
    assert listed(state) == ["play red 1", "pass"]


def test_must_play_lets_a_penalty_be_accepted():
    state = game("must_play stacking", "red draw_two, red 1, red 2", "blue draw_two")
    assert "accept" in listed(play(state, "0 red +2"))


def test_must_play_a_timeout_makes_the_first_play_listed():
    state = game("must_play", "blue 6, red 2, red 1", *OTHERS)
    assert play(state, "0 timeout").top == uno.legal_actions(state)[0].card


@pytest.mark.parametrize(("last", "move"), [("red skip", "0 red skip"), ("wild", "0 wild red")])
def test_clean_finish_forbids_going_out_on_anything_but_a_number(last, move):
    state = game("clean_finish", last, *OTHERS)
    assert listed(state) == ["draw"]
    assert refusal(state, move) == "forbidden"


def test_clean_finish_allows_a_last_number_and_an_action_card_before_it():
    state = game("clean_finish", "red skip, red 1", "blue 1")
    assert play(state, "0 red skip uno", "0 r1").round_winner == 0


def test_clean_finish_holds_for_an_answer():
    state = play(game("clean_finish stacking", "red draw_two, red 1, red 2", "blue draw_two"), "0 red +2")
    assert listed(state) == ["accept"]
    assert refusal(state, "1 blue +2") == "forbidden"


def test_clean_finish_holds_for_a_jump():
    state = play(game("clean_finish jump_in", "red skip, red 1, red 2", "red skip", OTHERS[0]), "0 red skip")
    assert listed(state, 1) == []
    assert refusal(state, "1 red skip") == "forbidden"


@pytest.mark.parametrize("variant", ["no_mercy", "attack"])
def test_clean_finish_holds_for_a_discard_all_that_would_empty_the_hand(variant):
    state = game("clean_finish", "red discard_all, red 1, red 2", *OTHERS, variant=variant)
    assert refusal(state, "0 red discard_all") == "forbidden"
    state = game("clean_finish", "red discard_all, red 1, blue 2", *OTHERS, variant=variant)
    assert hand(play(state, "0 red discard_all"), 0) == "blue 2"


def test_clean_finish_a_forbidden_card_is_unplayable_for_must_play():
    assert listed(game("clean_finish must_play", "red skip", *OTHERS)) == ["draw"]


def test_clean_finish_a_forbidden_card_does_not_end_a_draw_to_match():
    state = game("clean_finish", "red skip", *OTHERS, variant="no_mercy", draw="red discard_all, red 1")
    state = play(state, "0 draw")
    assert hand(state, 0) == "red 1, red discard_all, red skip"


def test_same_number_asks_while_the_player_holds_another():
    state = play(game("same_number", "red 5, blue 5, green 5, red 1, red 2", *OTHERS), "0 r5")
    assert waiting(state) == (0, "more")
    assert set(listed(state)) == {"play blue 5", "play green 5", "pass"}
    state = play(state, "0 b5")
    assert listed(state) == ["play green 5", "pass"]
    state = play(state, "0 g5")
    assert waiting(state) == (1, "play")
    assert state.color == "green"


def test_same_number_may_be_declined_and_the_table_sees_the_phase():
    state = play(game("same_number", "red 5, blue 5, red 1", *OTHERS), "0 r5")
    assert uno.observe(state, None).phase == "more"
    state = play(state, "0 pass")
    assert waiting(state) == (1, "play")
    assert state.color == "red"


def test_same_number_does_not_concern_action_cards():
    state = play(game("same_number", "red skip, blue skip, red 1", *OTHERS), "0 red skip")
    assert waiting(state) == (2, "play")


def test_same_number_does_not_follow_a_drawn_card():
    state = play(game("same_number", "blue 5, blue 1", *OTHERS, draw="red 5"), "0 draw", "0 r5")
    assert waiting(state) == (1, "play")


def test_same_number_only_the_last_zero_passes_the_hands():
    state = play(game("same_number seven_zero", "red 0, blue 0, red 1, red 2", *OTHERS), "0 r0")
    assert hand(state, 1) == OTHERS[0]
    assert hand(play(state, "0 b0"), 1) == "red 1, red 2"
    assert hand(play(state, "0 pass"), 1) == "blue 0, red 1, red 2"


def test_same_number_uno_is_due_with_the_play_that_leaves_one_card():
    state = play(game("same_number", "red 5, blue 5, red 1", *OTHERS), "0 r5")
    assert play(state, "0 b5").catchable == (0,)
    assert play(state, "0 b5 uno").catchable == ()


def test_same_number_a_silent_player_can_be_caught_between_their_last_two_cards():
    state = play(game("same_number", "red 5, blue 5", *OTHERS), "0 r5")
    assert play(state, "0 b5").round_winner == 0
    state = play(state, "1 catch 0")
    assert sizes(state)[0] == 3
    assert waiting(state) == (0, "more")


def test_same_number_can_follow_a_jump():
    state = game("same_number jump_in", "red 5, red 1, red 2", OTHERS[0], "red 5, blue 5, blue 1")
    assert waiting(play(state, "0 r5", "2 r5")) == (2, "more")


def test_same_number_the_last_card_can_be_jumped_on_only_after_the_pass():
    state = game("same_number jump_in", "red 5, blue 5, red 1", OTHERS[0], "red 5, blue 1, blue 2")
    state = play(state, "0 r5")
    assert listed(state, 2) == []
    assert waiting(play(state, "0 pass", "2 r5")) == (0, "play")


def test_a_jumper_may_go_out_on_a_run_of_sevens_and_swaps_with_nobody():
    rules = "same_number seven_zero jump_in clean_finish"
    state = game(rules, "red 7, red 1, red 2", OTHERS[0], "red 7, blue 7")
    state = play(state, "0 r7", "0 1", "2 r7 uno")
    assert waiting(state) == (2, "more")
    state = play(state, "2 b7")
    assert state.round_winner == 2
    assert state.scores == (0, 0, 6)


@pytest.mark.parametrize("card", ["red skip", "red reverse", "red draw_two", "wild", "wild_draw_four"])
def test_number_start_shuffles_other_cards_back(card):
    state = opening(3, f"{card}, blue 4", variant="classic", house_rules=["number_start"])
    assert [str(card) for card in state.discard_pile] == ["blue 4"]
    assert len(state.draw_pile) == 108 - 21 - 1
    assert waiting(state) == (0, "play")


@pytest.mark.parametrize("variant", ["pocket_pizza", "flip", "attack"])
def test_number_start_holds_in_other_editions(variant):
    games = [uno.new_game(3, variant, house_rules=["number_start"], seed=seed) for seed in range(20)]
    assert all(state.top.kind.isdigit() for state in games)
