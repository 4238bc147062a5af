"""Leave, Join and Timeout."""

from functools import partial

import pytest
from support import EDITIONS, cards_of, hand, mix, play, refusal, sizes, told, waiting, wander

import uno_rules as uno
from uno_rules.testing import opening, position

OTHERS = ["blue 1, blue 2", "green 1, green 2", "yellow 1, yellow 2"]


def four(mine, **more):
    return position([mine, *OTHERS], "red 6", players=["Ann", "Bob", "Cy", "Di"], **more)


@pytest.mark.parametrize("variant", EDITIONS)
def test_in_any_phase_anyone_can_leave_join_or_time_out_and_the_game_goes_on(variant):
    start = uno.new_game(3, variant, house_rules=mix(variant), seed=1, hand_size=4)
    for state in wander(start, seed=1, steps=120):
        if state.is_over:
            break
        for action in [uno.Timeout(state.to_act), uno.Join("Late"), *map(uno.Leave, range(3))]:
            after = uno.step(state, action)
            assert len(cards_of(after)) == len(state.rules.deck)
            assert after.is_over or uno.legal_actions(after)
            assert uno.loads(uno.dumps(after)) == after
            assert (after.decision > state.decision) == isinstance(action, uno.Timeout) or isinstance(action, uno.Leave)


def test_a_bystander_leaving_changes_no_decision():
    state = play(four("wild_draw_two, red 1, red 2"), "0 +2 red")
    after = play(state, "3 leave")
    assert (waiting(after), after.decision, cards_of(after)) == ((1, "challenge"), state.decision, cards_of(state))


@pytest.mark.parametrize("moves", [[], ["0 draw"]])
def test_leaving_on_turn_passes_it(moves):
    state = play(four("red 1"), *moves, "0 leave")
    assert (waiting(state), state.left, state.in_play, refusal(state, "0 leave")) == (
        (1, "play"),
        (0,),
        (1, 2, 3),
        "already_left",
    )


def test_a_penalty_aimed_at_the_leaver_is_dropped_with_its_stack():
    hands = ["red draw_one, red 1, red 2", "blue draw_one, blue 1, blue 2", "green 1", "yellow 1"]
    state = play(position(hands, "red 6", house_rules=["stacking"]), "0 red +1", "1 blue +1", "2 leave")
    assert (waiting(state), sizes(state), uno.observe(state, 3).penalty) == ((3, "play"), (2, 2, 0, 1), 0)


def test_a_leavers_card_that_awaits_a_challenge_is_accepted():
    state = play(four("wild_draw_two, red 1, red 2"), "0 +2 red", "0 leave")
    assert (waiting(state), sizes(state)) == ((2, "play"), (0, 4, 2, 2))


def test_a_leavers_plain_penalty_can_still_be_answered():
    state = play(four("red draw_one, red 1, red 2", house_rules=["stacking"]), "0 red +1", "0 leave")
    assert (waiting(state), sizes(play(state, "1 accept"))) == ((1, "stack"), (0, 3, 2, 2))


def test_a_gift_or_a_choice_of_player_that_the_leaver_owes_is_dropped():
    for state in (
        play(four("wild_dip, red 1, red 2"), "0 dip red"),
        play(four("red 7, red 1, red 2", house_rules=["seven_zero"]), "0 r7"),
    ):
        assert (waiting(play(state, "0 leave")), sizes(play(state, "0 leave"))) == ((1, "play"), (0, 2, 2, 2))


def test_a_gift_for_a_leaver_goes_to_the_player_after():
    state = play(four("wild_dip, red 1, red 2"), "0 dip red", "1 leave", "0 red 1")
    assert (hand(state, 2), waiting(state)) == ("green 1, green 2, red 1", (2, "play"))


def test_a_colour_is_asked_of_the_next_player_who_is_not_punished():
    state = play(opening(3, "wild_hit_four", variant="attack", options={"fire_chance": 1}), "0 leave")
    assert waiting(state) == (1, "color")
    assert (waiting(play(state, "1 red")), sizes(play(state, "1 red"))) == ((1, "play"), (0, 7, 7))
    state = play(four("wild_color_roulette, red 1, red 2", variant="no_mercy"), "0 color roulette", "1 leave", "2 red")
    assert (waiting(state), sizes(state)) == ((2, "play"), (2, 0, 2, 2))


def test_when_the_next_dealer_leaves_the_deal_moves_on():
    state = play(four("red 1"), "0 r1", "0 leave")
    assert (waiting(state), state.scores[0]) == ((1, "round_over"), 9)
    assert play(state, "1 deal").in_play == (1, 2, 3)


def test_the_last_player_left_wins_whatever_the_scores():
    state = play(four("red 1", scores=(200, 100, 0, 50)), "0 leave", "1 leave", "3 leave")
    assert (state.winners, state.to_act, refusal(state, "join Ed")) == ((2,), 2, "game_over")


def test_a_newcomer_gets_the_highest_seat_a_hand_and_a_turn():
    state = play(position(["red 1", "red 2, red 3, red 4"], "red 6", to_act=1), "join Late")
    assert (state.players[2], state.scores, sizes(state), play(state, "1 r2").to_act) == (
        "Late",
        (0, 0, 0),
        (1, 3, 5),
        2,
    )


def test_what_is_pending_keeps_its_target_when_someone_joins():
    state = play(position(["red 1", "wild_dip, red 3, red 4"], "red 6", to_act=1), "1 dip red", "join Late", "1 red 3")
    assert hand(state, 0) == "red 1, red 3"
    assert play(opening(2, "wild"), "join Late", "0 red").to_act == 0


def test_between_rounds_a_newcomer_waits_for_the_deal():
    state = play(four("red 1"), "0 r1", "join Ed")
    assert (sizes(state)[4], 4 in state.in_play, 4 in play(state, "0 deal").in_play) == (0, False, True)


def test_a_leaver_comes_back_after_the_round_to_their_seat_and_score():
    state = play(four("red 1", scores=(0, 40, 0, 0)), "1 leave")
    assert refusal(state, "join Bob") == "rejoin_too_soon"
    state = play(state, "0 r1", "0 deal", "join bob")
    assert (state.players, state.scores[1], sizes(state)[1], state.left) == (("Ann", "Bob", "Cy", "Di"), 40, 5, ())


def test_joins_that_are_refused():
    state = four("red 1")
    assert refusal(state, "join  ANN") == "name_in_use"
    assert {refusal(state, uno.Join(name)) for name in ("", " ", "a\nb", "\x1b[2J", "x" * 101, 5, None)} == {
        "invalid_name"
    }
    assert refusal(play(state, "join Ed"), "join Flo") == "table_full"
    assert len(play(state, "join Ed", "1 leave", "join Flo").players) == 6
    assert refusal(four("red 1", rest=1), "join Ed") == "too_few_cards"
    assert refusal(uno.new_game(2, hand_size=20, seed=1), "join Ed") == "too_few_cards"


def test_seats_are_limited_although_leavers_make_room():
    state = uno.new_game(2, seed=1)
    for seat in range(2, 256):
        state = play(state, f"join Guest {seat}", f"{seat} leave")
    assert (refusal(state, "join One more"), uno.loads(uno.dumps(state))) == ("table_full", state)


def test_a_timeout_is_passive():
    timed_out = partial(play, four("red 1, wild_dip, wild_draw_two", draw="red 9"))
    assert (hand(timed_out("0 timeout"), 0), timed_out("0 timeout").tick) == (
        "red 1, red 9, wild_dip, wild_draw_two",
        1,
    )
    assert waiting(timed_out("0 draw", "0 timeout")) == (1, "play")
    assert sizes(timed_out("0 +2 red", "1 timeout")) == (2, 4, 2, 2)
    assert hand(timed_out("0 dip red", "0 timeout"), 1) == "blue 1, blue 2, red 1"
    assert play(four("red 1"), "0 r1", "0 timeout").round == 2
    assert refusal(timed_out(), "1 timeout") == "not_your_turn"


def test_a_timeout_plays_where_that_is_forced_and_says_uno():
    state = play(four("blue 9", draw="red 9", house_rules=["force_play"]), "0 timeout")
    assert (str(state.top), state.catchable, waiting(state)) == ("red 9", (), (1, "play"))


def test_the_victim_is_told_of_the_missed_turn_when_the_cards_player_leaves():
    state = play(four("wild_draw_two, red 1, red 2"), "0 +2 red", "0 leave")
    assert (told(state)[-2:], waiting(state)) == (["Bob draws 2 cards.", "Bob misses a turn."], (2, "play"))
