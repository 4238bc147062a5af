"""Stacking's option stack_on, and the house rules deflect, no_penalty_skip and hand_limit."""

import pytest
from support import listed, play, refusal, sizes, waiting

import uno_rules as uno
from uno_rules.testing import position

PLUS_TWO = "red draw_two, blue 1, blue 2"
PLUS_FOUR = "wild_draw_four, blue 1, blue 2"
SKIP = "red skip, green 1, green 2"
REVERSE = "red reverse, green 3, green 4"
PLAIN = ("yellow 1, yellow 2", "yellow 3, yellow 4")
ATTACK = {"variant": "attack", "options": {"fire_chance": 1, "burst": (3, 3)}}
DARK = {"variant": "flip", "top": "pink 5"}


def game(rules, *hands, top="red 6", variant="classic", **more):
    return position(hands, top, variant=variant, house_rules=rules.split(), **more)


def answers(state):
    return {str(move.card) for move in uno.legal_actions(state) if isinstance(move, uno.Play)}


@pytest.mark.parametrize(
    ("options", "to_two", "to_four"),
    [
        ({}, {"red draw_two", "green draw_two"}, {"wild_draw_four"}),
        ({"stack_on": "higher"}, {"red draw_two", "green draw_two", "wild_draw_four"}, {"wild_draw_four"}),
        ({"stack_on": "any"}, {"red draw_two", "green draw_two", "wild_draw_four"}, {"wild_draw_four", "red draw_two"}),
    ],
)
def test_stack_on_decides_what_answers(options, to_two, to_four):
    victim = "red draw_two, green draw_two, wild_draw_four, red 1"
    assert answers(play(game("stacking", PLUS_TWO, victim, options=options), "0 red +2")) == to_two
    assert answers(play(game("stacking", PLUS_FOUR, victim, options=options), "0 +4 red")) == to_four


def test_stack_on_higher_compares_with_the_last_card_and_not_the_sum():
    hands = (PLUS_TWO, "wild_draw_four, green 1, green 2", "wild_draw_four, green 3, green 4")
    state = game("stacking", *hands, options={"stack_on": "higher"})
    assert sizes(play(state, "0 red +2", "1 +4 red", "2 +4 red", "0 accept")) == (12, 2, 2)


def test_stack_on_any_leaves_a_draw_to_a_colour_alone():
    hands = ("wild_draw_color, teal 1, teal 2", "pink draw_five, teal 3, teal 4")
    more = {**DARK, "options": {"stack_on": "any"}}
    assert answers(play(game("stacking", *hands, **more), "0 draw color pink")) == set()
    assert answers(play(game("stacking", *hands, to_act=1, **more), "1 pink draw_five")) == set()


def test_stack_on_names_its_choices():
    with pytest.raises(uno.SetupError, match=r"same.*higher.*any"):
        uno.new_game(2, house_rules=["stacking"], options={"stack_on": "lower"})


def test_deflect_needs_a_skip_or_a_reverse_of_the_colour_in_force():
    victim = "red skip, red reverse, blue skip, blue reverse, red 1"
    assert answers(play(game("deflect", PLUS_TWO, victim), "0 red +2")) == {"red skip", "red reverse"}
    assert answers(play(game("deflect", PLUS_FOUR, victim), "0 +4 blue")) == {"blue skip", "blue reverse"}


def test_deflect_a_skip_everyone_is_no_skip():
    state = game("deflect", PLUS_TWO, "red skip_everyone, red skip, red 1", variant="no_mercy")
    assert answers(play(state, "0 red +2")) == {"red skip"}


def test_deflect_does_not_turn_a_draw_to_a_colour():
    state = game("deflect", "wild_draw_color, teal 1, teal 2", "pink reverse, teal 3", **DARK)
    assert listed(play(state, "0 draw color pink")) == ["accept", "challenge"]


def test_deflect_does_not_turn_a_penalty_on_a_chosen_player():
    state = game("deflect", "wild_attack_attack, blue 1, blue 2", SKIP, PLAIN[0], **ATTACK)
    state = play(state, "0 wild_attack_attack red", "0 1")
    assert sizes(state) == (2, 9, 2)
    assert waiting(state) == (2, "play")


def test_deflect_turns_attacks_hits():
    state = game("deflect", "red hit_two, blue 1, blue 2", SKIP, PLAIN[0], **ATTACK)
    assert sizes(play(state, "0 red hit_two", "1 red skip", "2 accept")) == (2, 2, 8)


def test_deflect_a_skip_hands_the_same_sum_to_the_next_player():
    state = play(game("deflect", PLUS_TWO, SKIP, *PLAIN), "0 red +2", "1 red skip")
    assert waiting(state) == (2, "stack")
    state = play(state, "2 accept")
    assert sizes(state) == (2, 2, 4, 2)
    assert waiting(state) == (3, "play")


def test_deflect_a_reverse_changes_direction_and_sends_the_sum_back():
    state = play(game("deflect", PLUS_TWO, REVERSE, *PLAIN), "0 red +2", "1 red reverse")
    assert state.direction == -1
    state = play(state, "0 accept")
    assert sizes(state) == (4, 2, 2, 2)
    assert waiting(state) == (3, "play")


@pytest.mark.parametrize(("held", "card"), [(SKIP, "red skip"), (REVERSE, "red reverse")])
def test_deflect_between_two_players_either_card_sends_it_back(held, card):
    state = play(game("deflect", PLUS_TWO, held), "0 red +2", f"1 {card}", "0 accept")
    assert sizes(state) == (4, 2)
    assert waiting(state) == (1, "play")


def test_deflect_the_receiver_cannot_challenge_but_may_deflect_again():
    state = play(game("deflect", PLUS_FOUR, SKIP, REVERSE), "0 +4 red", "1 red skip")
    assert waiting(state) == (2, "stack")
    assert listed(state) == ["play red reverse", "accept"]
    assert sizes(play(state, "2 red reverse", "1 accept")) == (2, 6, 2)


def test_deflect_the_receiver_may_answer_the_last_penalty_card():
    state = game("deflect stacking", PLUS_TWO, SKIP, "green draw_two, wild_draw_four, blue skip")
    state = play(state, "0 red +2", "1 red skip")
    assert answers(state) == {"green draw_two"}
    assert sizes(play(state, "2 green +2", "0 accept")) == (6, 2, 2)


@pytest.mark.parametrize(("card", "after"), [("red skip", (2, 0, 4)), ("red reverse", (4, 0, 2))])
def test_deflect_with_a_last_card_wins_and_the_sum_lands(card, after):
    state = play(game("deflect", PLUS_TWO, card, PLAIN[0]), "0 red +2", f"1 {card}")
    assert state.round_winner == 1
    assert sizes(state) == after


@pytest.mark.parametrize(
    ("held", "card", "receiver", "direction"), [(SKIP, "red skip", 5, 1), (REVERSE, "red reverse", 3, -1)]
)
def test_deflect_a_twin_deflects_the_whole_stack_from_the_jumpers_seat(held, card, receiver, direction):
    hands = ("blue draw_two, blue 3, blue 4", PLUS_TWO, held, PLAIN[0], held, PLAIN[1])
    state = game("deflect stacking jump_in", *hands, top="blue 6")
    state = play(state, "0 blue +2", "1 red +2", f"2 {card}", f"4 {card}")
    assert waiting(state) == (receiver, "stack")
    assert state.direction == direction
    assert sizes(play(state, f"{receiver} accept"))[receiver] == 6


def test_deflect_a_twin_of_a_plain_skip_is_a_plain_skip():
    state = play(game("deflect jump_in", SKIP, *PLAIN, SKIP), "0 red skip", "3 red skip")
    assert waiting(state) == (1, "play")


def test_deflect_with_a_last_card_is_no_clean_finish():
    state = play(game("deflect clean_finish", PLUS_TWO, "red skip"), "0 red +2")
    assert refusal(state, "1 red skip") == "forbidden"


@pytest.mark.parametrize(
    ("held", "moves", "cards"),
    [
        (PLUS_TWO, ["0 red +2"], 4),
        (PLUS_FOUR, ["0 +4 red", "1 accept"], 6),
        (PLUS_FOUR, ["0 +4 red", "1 challenge"], 8),
    ],
)
def test_no_penalty_skip_the_victim_takes_the_cards_and_then_plays(held, moves, cards):
    state = play(game("no_penalty_skip", held, *PLAIN), *moves)
    assert sizes(state) == (2, cards, 2)
    assert waiting(state) == (1, "play")


def test_no_penalty_skip_leaves_a_skip_alone():
    assert waiting(play(game("no_penalty_skip", SKIP, *PLAIN), "0 red skip")) == (2, "play")


def test_no_penalty_skip_holds_for_a_deflected_sum():
    state = play(game("no_penalty_skip deflect", PLUS_TWO, REVERSE, *PLAIN), "0 red +2", "1 red reverse", "0 accept")
    assert waiting(state) == (0, "play")


def test_no_penalty_skip_the_target_of_an_attack_attack_plays_next():
    state = game("no_penalty_skip", "wild_attack_attack, blue 1, blue 2", *PLAIN, SKIP, **ATTACK)
    state = play(state, "0 wild_attack_attack red", "0 2")
    assert sizes(state) == (2, 2, 8, 3)
    assert waiting(state) == (2, "play")


def test_no_penalty_skip_gives_a_bluffer_no_turn():
    state = play(game("no_penalty_skip", "wild_draw_four, red 1, red 2", *PLAIN), "0 +4 red", "1 challenge")
    assert sizes(state) == (6, 2, 2)
    assert waiting(state) == (1, "play")


def test_no_penalty_skip_gives_someone_who_is_caught_no_turn():
    assert waiting(play(game("no_penalty_skip", "red 1, red 2", *PLAIN), "0 r1", "2 catch 0")) == (1, "play")


def test_no_penalty_skip_gives_all_wilds_target_no_turn():
    card = "wild_targeted_draw_two"
    state = game("no_penalty_skip", f"{card}, wild, wild", "wild", "wild", top="wild", variant="all_wild")
    state = play(state, f"0 {card}", "0 2")
    assert sizes(state) == (2, 1, 3)
    assert waiting(state) == (1, "play")


@pytest.mark.parametrize(("held", "in_play"), [(22, (0, 1, 2)), (23, (0, 2))])
def test_hand_limit_is_25_by_default(held, in_play):
    cards = [card for card in uno.make_rules("classic").deck if card.color == "green"][:held]
    assert play(game("hand_limit", PLUS_TWO, cards, PLAIN[0]), "0 red +2").in_play == in_play


def test_hand_limit_scores_a_hand_as_it_was_when_it_reached_the_limit():
    more = {"hand_size": 3, "options": {"knock_out_at": 4}, "draw": "green 5, green 9"}
    state = game("hand_limit", "red draw_two, red 1", "blue 1, blue 2, blue 3", "red 2, red 3, red 4", **more)
    state = play(state, "0 red +2 uno")
    assert waiting(state) == (2, "play")
    assert play(state, "2 r2", "0 r1").scores == (11 + 7, 0, 0)


def test_hand_limit_lasts_for_the_round():
    state = game("hand_limit", PLUS_TWO, PLAIN[0], hand_size=3, options={"knock_out_at": 4})
    state = play(state, "0 red +2")
    assert state.round_winner == 0
    assert play(state, "0 deal").in_play == (0, 1)


def test_hand_limit_must_be_more_than_the_hand_size():
    with pytest.raises(uno.SetupError, match="more than the hand size, 7"):
        uno.new_game(2, "classic", house_rules=["hand_limit"], options={"knock_out_at": 7})
    uno.make_rules("classic", house_rules=["hand_limit"], options={"knock_out_at": 8})
