"""Each printed rule (P) and ruling (R) of the default edition."""

from collections import Counter

import pytest
from support import hand, listed, play, refusal, sizes, waiting

import uno_rules as uno
from uno_rules.testing import opening, position

REST = ["green 1, green 2", "yellow 7, yellow 8"]


def table(mine, **more):
    return position([mine, *REST], top="red 6", **more)


@pytest.mark.parametrize("players", [1, 6])
def test_p1_two_to_five_play(players):
    with pytest.raises(uno.SetupError, match="2 to 5"):
        uno.new_game(players)


def test_p1_the_game_ends_at_250():
    assert waiting(play(table("red 2", scores=(231, 0, 0)), "0 r2")) == (0, "round_over")
    end = play(table("red 2", scores=(232, 0, 0)), "0 r2")
    assert (end.scores[0], end.winners, end.is_over, uno.legal_actions(end)) == (250, (0,), True, ())


def test_p2_each_colour_has_twelve_cards_and_there_are_three_kinds_of_wild():
    deck = uno.make_rules().deck
    assert Counter(card.color for card in deck) == {"red": 12, "blue": 12, "green": 12, "yellow": 12, None: 4}
    assert {card.kind for card in deck if card.color} == {*"123456789", "draw_one", "skip", "reverse"}
    assert Counter(card.kind for card in deck if not card.color) == {"wild": 2, "wild_dip": 1, "wild_draw_two": 1}


def test_p3_five_are_dealt_and_one_is_turned_up():
    state = opening(4, "blue 4")
    assert (sizes(state), len(state.draw_pile), state.color) == ((5, 5, 5, 5), 31, "blue")


def test_p3_a_turned_up_action_card_hits_the_first_player():
    assert opening(4, "blue skip").to_act == 1
    state = opening(4, "blue draw_one")
    assert (state.to_act, sizes(state)) == (1, (6, 5, 5, 5))


def test_p4_match_colour_number_or_symbol_or_draw():
    assert listed(table("red 2, blue 6, blue 7")) == ["play red 2", "play blue 6", "draw"]
    assert listed(position(["blue skip, blue 7, blue 8", "red 1"], top="red skip")) == ["play blue skip", "draw"]


def test_p5_a_player_may_draw_by_choice_and_play_or_keep_the_card():
    drawn = play(table("red 2, blue 7", draw="red 9"), "0 draw")
    assert str(play(drawn, "0 r9").top) == "red 9"
    kept = play(drawn, "0 pass")
    assert (hand(kept, 0), waiting(kept)) == ("blue 7, red 2, red 9", (1, "play"))


def test_p6_skip_reverse_and_draw_one():
    state = table("red skip, red reverse, red draw_one")
    assert (play(state, "0 red skip").to_act, play(state, "0 red skip").direction) == (2, 1)
    assert (play(state, "0 red reverse").to_act, play(state, "0 red reverse").direction) == (2, -1)
    assert (play(state, "0 red +1").to_act, sizes(play(state, "0 red +1"))) == (2, (2, 3, 2))


def test_p7_a_wild_names_the_colour_and_stays_blank():
    state = play(table("wild, red 2, red 3"), "0 wild green")
    assert (state.color, state.top.color, listed(state)[0]) == ("green", None, "play green 1 uno")


def test_p8_r8_dip_draws_then_gives_any_card_and_the_receiver_plays():
    state = play(table("wild_dip, red 2, red 3", draw="blue 9"), "0 dip red")
    assert listed(state) == ["choose red 2", "choose red 3", "choose blue 9"]
    state = play(state, "0 red 3")
    assert (hand(state, 0), hand(state, 1), waiting(state)) == ("blue 9, red 2", "green 1, green 2, red 3", (1, "play"))


def test_r8_a_last_dip_neither_draws_nor_gives():
    state = play(table("wild_dip"), "0 dip red")
    assert (state.round_winner, sizes(state)) == (0, (0, 2, 2))


def test_p9_an_accepted_wild_draw_two_costs_two_cards_and_the_turn():
    state = play(table("wild_draw_two, red 2, red 3"), "0 +2 blue", "1 accept")
    assert (sizes(state), waiting(state)) == ((2, 4, 2), (2, "play"))


@pytest.mark.parametrize("other", ["red 2", "blue 6", "wild", "wild_dip"])
def test_p9_r9_any_other_playable_card_makes_a_bluff(other):
    state = play(table(f"wild_draw_two, blue 9, {other}"), "0 +2 blue", "1 challenge")
    assert (sizes(state), waiting(state), state.color) == ((4, 2, 2), (1, "play"), "blue")


def test_r9_a_bluff_is_judged_by_the_colour_that_was_in_force():
    state = position(["wild_draw_two, blue 9, blue 8", *REST], top="wild", color="red")
    assert sizes(play(state, "0 +2 blue", "1 challenge")) == (2, 6, 2)


def test_r9_a_bluff_is_judged_by_the_hand_as_it_was():
    state = play(table("wild_draw_two, blue 9", draw="red 2, red 3"), "0 +2 blue", "2 catch 0", "1 challenge")
    assert sizes(state) == (3, 6, 2)


def test_r10_an_honest_card_is_asked_about_too_and_a_wrong_challenger_draws_four():
    state = play(table("wild_draw_two, blue 9, blue 8"), "0 +2 blue")
    assert listed(state) == ["accept", "challenge"]
    state = play(state, "1 challenge")
    assert (sizes(state), waiting(state), state.color) == ((2, 6, 2), (2, "play"), "blue")


def test_p10_silence_costs_two_cards():
    assert sizes(play(table("red 2, red 3"), "0 r2", "1 catch 0")) == (3, 2, 2)


@pytest.mark.parametrize(("last", "score"), [("red draw_one", 18 + 9), ("wild_draw_two", 18 + 9 + 20)])
def test_p11_r10_a_last_penalty_is_drawn_unchallenged_and_scored(last, score):
    state = table(last, draw="blue 9, blue skip")
    assert uno.step(state, uno.legal_actions(state)[0]).scores == (score, 0, 0)


def test_p12_the_discards_but_the_top_one_become_the_draw_pile():
    state = play(table("blue 2", rest="discard"), "0 draw")
    assert ([*map(str, state.discard_pile)], len(state.draw_pile)) == (["red 6"], 45)


def test_p13_points():
    state = position(
        ["red 2", "blue 9, blue skip, blue reverse, blue draw_one", "wild, wild_dip, wild_draw_two"], "red 6"
    )
    assert play(state, "0 r2").scores == (9 + 60 + 150, 0, 0)


@pytest.mark.parametrize(("options", "cards", "points"), [({}, 52, 620), ({"plain_wilds": 1}, 51, 570)])
def test_r1_the_52nd_card_is_a_plain_wild(options, cards, points):
    rules = uno.make_rules(options=options)
    assert (len(rules.deck), sum(map(rules.points, rules.deck))) == (cards, points)


def test_r2_the_last_seat_deals_unless_told_otherwise():
    assert (opening(3, "red 1").dealer, opening(3, "red 1").to_act, opening(3, "red 1", dealer=0).to_act) == (2, 0, 1)


def test_r2_the_deal_moves_left_and_each_round_starts_leftwards():
    over = play(table("red 2", direction=-1), "0 r2")
    assert (over.dealer, waiting(over)) == (2, (0, "round_over"))
    state = play(over, "0 deal")
    assert (state.dealer, state.round, state.scores) == (0, 2, (18, 0, 0))
    assert state.direction == (-1 if state.top.kind == "reverse" else 1)


def test_r3_after_a_turned_up_reverse_the_dealers_right_starts():
    assert (opening(4, "red reverse").to_act, opening(4, "red reverse").direction) == (2, -1)


@pytest.mark.parametrize("wild", ["wild", "wild_dip"])
def test_r4_the_first_player_names_a_turned_up_wild_and_then_plays(wild):
    state = play(opening(3, wild), "0 yellow")
    assert (waiting(state), state.color, sizes(state)) == ((0, "play"), "yellow", (5, 5, 5))


def test_r4_a_turned_up_wild_draw_two_is_shuffled_back():
    state = opening(3, "wild_draw_two, blue skip")
    assert ([*map(str, state.discard_pile)], state.to_act) == (["blue skip"], 1)


def test_r4_the_last_card_of_the_pile_stays_even_if_it_would_go_back():
    assert waiting(opening(3, "wild_draw_two", hand_size=17)) == (0, "color")


def test_r5_with_two_players_reverse_skips_only_if_asked_to():
    hands = ["red reverse, red 1, red 2", "blue 1"]
    assert play(position(hands, "red 6"), "0 red reverse").to_act == 1
    assert play(position(hands, "red 6", reverse_skips=True), "0 red reverse").to_act == 0


def test_r6_after_a_draw_only_that_card_plays_and_the_player_is_always_asked():
    state = play(table("red 2, red 3", draw="blue 9"), "0 draw")
    assert (waiting(state), listed(state), refusal(state, "0 r2")) == ((0, "drawn"), ["pass"], "not_the_drawn_card")


def test_r7_the_pile_is_reshuffled_only_when_a_card_is_needed():
    state = play(table("blue 2", draw="blue 9", rest="discard"), "0 draw")
    assert (state.draw_pile, len(state.discard_pile)) == ((), 46)


def test_r7_what_cannot_be_drawn_is_forgiven():
    state = table("wild_draw_two, blue 2, blue 3", rest=2)
    assert sizes(play(state, "0 +2 red", "1 accept"))[1] == 3
    assert waiting(play(state, "0 draw")) == (1, "play")


def test_r11_uno_is_said_with_the_card_or_late_and_is_harmless_otherwise():
    assert play(table("red 2, red 3"), "0 r2 uno").catchable == ()
    assert play(table("red 2, red 3"), "0 r2", "0 uno").catchable == ()
    assert play(table("red 2, red 3, red 4"), "0 r2 uno") == play(table("red 2, red 3, red 4"), "0 r2")


def test_r11_a_call_is_needed_each_time():
    state = play(table("red 2, blue 3", draw="blue 7, blue 8, red 9"), "0 r2 uno")
    state = play(state, "1 draw", "1 pass", "2 draw", "2 pass", "0 draw", "0 r9")
    assert state.catchable == (0,)


@pytest.mark.parametrize(("dip", "catchable"), [("0 dip red", (0,)), ("0 dip red uno", ())])
def test_r11_for_dip_the_call_counts_after_the_gift(dip, catchable):
    state = play(table("wild_dip, red 2"), dip)
    assert (state.catchable, play(state, "0 red 2").catchable) == ((), catchable)


def test_r12_a_catch_uses_no_turn_and_changes_no_phase():
    state = play(table("wild_draw_two, red 2"), "0 +2 red")
    caught = play(state, "2 catch 0")
    assert (waiting(caught), caught.decision, refusal(caught, "1 catch 0")) == (
        (1, "challenge"),
        state.decision,
        "nothing_to_catch",
    )


@pytest.mark.parametrize(
    "moves",
    [["0 r1", "1 g1"], ["0 r1", "1 draw"], ["0 +2 red", "1 accept"], ["0 +2 red", "1 challenge"]],
)
def test_r12_the_chance_ends_with_the_next_move(moves):
    mine = "red 1, blue 9" if moves[0] == "0 r1" else "wild_draw_two, blue 9"
    assert refusal(play(table(mine), *moves), "2 catch 0") == "nothing_to_catch"


def test_r12_the_chance_ends_even_if_the_silent_player_moves_again():
    state = play(position(["red skip, blue 9", "blue 1"], "red 6", rest=1), "0 red skip")
    assert (state.to_act, state.catchable, play(state, "0 draw").catchable) == (0, (0,), ())
