"""Teams, and playing on for places."""

import random

import pytest
from support import CROWDED, listed, play, refusal, sizes, waiting

import uno_rules as uno
from uno_rules.bots import heuristic_bot, sample_state
from uno_rules.events import WentOut
from uno_rules.testing import check_variant, position

FOUR = ("red 1", "blue 2, blue 3", "green 4, green 5", "yellow 7, yellow 8")  # worth 1, 5, 9 and 15
LIMIT = {"hand_size": 3, "options": {"knock_out_at": 4}}


def game(rules, *hands, top="red 6", variant="classic", **more):
    return position(hands, top, variant=variant, house_rules=rules.split(), **more)


def finishers(state):
    return [(event.seat, event.place) for event in state.events if isinstance(event, WentOut)]


@pytest.mark.parametrize(
    ("players", "team_count", "teams"),
    [(4, 2, ((0, 2), (1, 3))), (6, 2, ((0, 2, 4), (1, 3, 5))), (6, 3, ((0, 3), (1, 4), (2, 5)))],
)
def test_teams_take_the_seats_in_turn(players, team_count, teams):
    state = uno.new_game(players, "classic", house_rules=["teams"], options={"team_count": team_count})
    assert state.teams == teams
    assert uno.observe(state, None).teams == teams


def test_without_teams_each_seat_is_a_team():
    state = uno.new_game(3)
    assert state.teams == uno.observe(state, 0).teams == ((0,), (1,), (2,))


@pytest.mark.parametrize(("players", "team_count", "would_do"), [(2, 2, "4"), (5, 2, "4 or 6"), (4, 3, "6")])
def test_teams_must_be_equal_and_the_error_says_what_would_do(players, team_count, would_do):
    with pytest.raises(uno.SetupError, match=f"Seat {would_do} players"):
        uno.new_game(players, "classic", house_rules=["teams"], options={"team_count": team_count})


def test_teams_that_the_table_cannot_seat_point_to_extra_decks():
    with pytest.raises(uno.SetupError, match="extra_decks"):
        uno.make_rules("no_mercy", house_rules=["teams"], options={"team_count": 4})
    state = uno.new_game(8, "no_mercy", house_rules=["teams", "extra_decks"], options={"team_count": 4})
    assert len(state.teams) == 4


def test_teams_are_checked_only_with_counts_that_form_them():
    check_variant("classic", house_rules=["teams"], options={"team_count": 3}, games=3, steps=10, single_round=True)


def test_teams_each_partner_scores_the_other_teams_hands():
    state = play(game("teams", *FOUR), "0 r1")
    assert state.phase == "round_over"
    assert state.round_winner == 0
    assert state.scores == (20, 0, 20, 0)


def test_teams_win_when_any_member_reaches_the_target():
    assert play(game("teams", *FOUR, scores=[0, 0, 479, 0]), "0 r1").winners == ()
    assert play(game("teams", *FOUR, scores=[0, 0, 480, 0]), "0 r1").winners == (0, 2)


def test_teams_a_knocked_out_partner_scores_and_their_hand_does_not():
    hands = ("red 1", "red draw_two, blue 3, blue 4", "green 4, green 5", "red 2, yellow 7, yellow 8")
    state = play(game("teams hand_limit", *hands, to_act=1, **LIMIT), "1 red +2")
    assert state.in_play == (0, 1, 3)
    assert play(state, "3 r2", "0 r1").scores == (22, 0, 22, 0)


def test_teams_partners_cannot_catch_each_other():
    state = play(game("teams", "red 1, red 2", *FOUR[1:]), "0 r1")
    assert listed(state, 2) == []
    assert refusal(state, "2 catch 0") == "forbidden"
    assert sizes(play(state, "3 catch 0"))[0] == 3
    with pytest.raises(uno.IllegalActionError, match="Partners"):
        play(state, "2 catch 0")


def test_teams_a_card_may_be_aimed_at_a_partner_but_the_heuristic_bot_does_not():
    state = play(game("teams seven_zero", "red 7, red 1, red 2, red 3", FOUR[1], "green 4", FOUR[3]), "0 r7")
    assert sizes(play(state, "0 2")) == (1, 2, 3, 2)
    chosen = {heuristic_bot(uno.observe(state, 0), random.Random(seed)) for seed in range(20)}
    assert chosen <= {uno.Choose(0, 1), uno.Choose(0, 3)}


def test_teams_a_leavers_partner_plays_on_and_scores_and_wins_alone():
    state = play(game("teams", *FOUR, single_round=True), "2 leave")
    assert state.in_play == (0, 1, 3)
    state = play(state, "0 r1")
    assert state.scores == (20, 0, 0, 0)
    assert state.winners == (0,)


def test_teams_a_leavers_score_wins_nothing():
    assert play(game("teams", *FOUR, scores=[0, 0, 500, 0]), "2 leave", "0 r1").winners == ()


def test_teams_the_last_team_seated_wins_the_game():
    assert play(game("teams", *FOUR), "0 leave", "2 leave").winners == (1, 3)


def test_teams_the_last_team_in_play_wins_the_round_through_its_lowest_seat():
    hands = ("blue 1", "blue 2", "red draw_two, red 1, red 2", "yellow 7, yellow 8")
    state = game("teams hand_limit", *hands, to_act=2, draw="green 1, green 2", **LIMIT)
    state = play(state, "2 red +2", "1 leave")
    assert state.round_winner == 0
    assert state.scores == (18, 0, 18, 0)
    assert not state.is_over


def test_teams_admit_no_newcomer_but_a_leaver_may_come_back():
    state = game("teams", *FOUR, players=["Ann", "Bob", "Cy", "Di"])
    assert refusal(state, "join Eve") == "forbidden"
    state = play(state, "2 leave")
    assert refusal(state, "join Eve") == "forbidden"
    assert refusal(state, "join Cy") == "rejoin_too_soon"
    state = play(state, "0 r1", "join Cy", "0 deal")
    assert state.in_play == (0, 1, 2, 3)
    assert state.teams == ((0, 2), (1, 3))


@pytest.mark.parametrize(("see_partner", "seen"), [(False, [0]), (True, [0, 2])])
def test_teams_see_a_partners_hand_only_by_the_option(see_partner, seen):
    state = game("teams", *FOUR, options={"see_partner": see_partner})
    assert [seat for seat, hand in enumerate(uno.observe(state, 0).hands) if hand is not None] == seen
    assert uno.observe(state, None).hands == (None,) * 4


def test_teams_a_sampled_state_keeps_the_partners_hand_and_guesses_the_others():
    state = game("teams", *FOUR, options={"see_partner": True})
    guesses = [sample_state(uno.observe(state, 0), random.Random(seed)) for seed in range(5)]
    assert all(set(guess.hands[2]) == set(state.hands[2]) for guess in guesses)
    assert len({guess.hands[1] for guess in guesses}) > 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("pair", [("teams", "low_score"), ("teams", "play_on"), ("play_on", "low_score")])
def test_rules_that_score_differently_refuse_each_other(pair, order):
    with pytest.raises(uno.SetupError) as caught:
        uno.new_game(4, "classic", house_rules=pair[::order])
    assert all(name in str(caught.value) for name in pair)


def test_without_play_on_only_the_winner_has_a_place():
    state = game("", *FOUR)
    assert state.places == ()
    assert play(state, "0 r1").places == (0,)


def test_play_on_a_finisher_takes_a_place_and_scores_while_the_round_goes_on():
    state = play(game("play_on", *FOUR), "0 r1")
    assert state.places == uno.observe(state, None).places == (0,)
    assert finishers(state) == [(0, 1)]
    assert state.in_play == (1, 2, 3)
    assert state.round_winner is None
    assert state.scores == (29, 0, 0, 0)
    assert waiting(state) == (1, "play")


def test_play_on_ends_when_one_is_left_who_scores_nothing():
    state = play(game("play_on", "red 3", "red 1", "red 2", to_act=1), "1 r1", "2 r2")
    assert finishers(state) == [(2, 2)]
    assert state.places == (1, 2, 0)
    assert state.round_winner == 1
    assert state.scores == (0, 5, 3)


def test_play_on_the_next_round_deals_everyone_in_and_forgets_the_places():
    state = play(game("play_on", "red 1", "red 2", "red 3"), "0 r1", "1 r2", "0 deal")
    assert state.in_play == (0, 1, 2)
    assert state.places == ()


@pytest.mark.parametrize(("last", "to_act"), [("red skip", 2), ("red reverse", 3)])
def test_play_on_a_last_card_acts_on_those_who_are_left(last, to_act):
    assert waiting(play(game("play_on", last, *FOUR[1:]), f"0 {last}")) == (to_act, "play")


def test_play_on_a_last_penalty_lands_unanswered_before_it_is_scored():
    state = game("play_on stacking", "red draw_two", "blue draw_two", "green 4", draw="blue 1, blue 2")
    state = play(state, "0 red +2")
    assert sizes(state) == (0, 3, 1)
    assert waiting(state) == (2, "play")
    assert state.scores == (27, 0, 0)


def test_play_on_a_discard_all_can_take_a_player_out():
    state = play(game("play_on", "red discard_all, red 1", "blue 2", "blue 3", variant="no_mercy"), "0 red discard_all")
    assert state.places == (0,)
    assert waiting(state) == (1, "play")


def test_play_on_any_card_may_follow_a_last_color_roulette():
    state = game("play_on", "wild_color_roulette", "green 1, blue 2, blue 3", "blue 4", variant="no_mercy")
    state = play(state, "0 wild_color_roulette")
    assert state.color is None
    assert set(listed(state)) == {"play green 1", "play blue 2", "play blue 3", "draw"}


def test_play_on_any_card_may_follow_a_last_flip_onto_a_wild():
    deck = uno.make_rules("flip").deck
    bottom = next(card for card in deck if card.color and card.back.color is None)
    last = next(card for card in deck if card.kind == "flip" and card.color == bottom.color and card != bottom)
    others = [card for card in deck if card.back.kind.isdigit() and card != last]
    state = game("play_on", [last], others[:8], others[8:10], top=bottom, variant="flip")
    state = play(state, f"0 {last.face}")
    assert state.color is None
    assert waiting(state) == (1, "play")
    assert all(state.can_play(1, card) for card in state.hands[1])


def test_play_on_the_knocked_out_come_last_the_latest_first_and_count_for_a_finisher():
    hands = ("blue 1, blue 2, blue 3", "green 1, green 2, green 3", "red 1", "yellow 9")
    state = game("play_on hand_limit", *hands, draw="blue 4, green 5", **LIMIT)
    state = play(state, "0 draw", "1 draw")
    assert state.places == ()
    state = play(state, "2 r1")
    assert state.places == (2, 3, 1, 0)
    assert state.scores == (0, 0, 10 + 11 + 9, 0)


def test_play_on_a_knock_out_by_the_last_card_is_scored_in_no_mercy():
    state = play(game("play_on", "red draw_two", CROWDED, "red 2", "red 3", variant="no_mercy"), "0 red +2")
    assert state.scores == (255, 0, 0, 0)
    state = play(state, "2 r2")
    assert state.places == (0, 2, 3, 1)
    assert state.scores == (255, 0, 253, 0)


def test_play_on_if_nobody_went_out_the_last_player_is_first_and_scores():
    state = play(game("play_on hand_limit", "blue 1, blue 2, blue 3", "red 1", draw="blue 4", **LIMIT), "0 draw")
    assert state.places == (1, 0)
    assert state.round_winner == 1
    assert state.scores == (0, 10)


def test_play_on_someone_who_leaves_before_finishing_has_no_place():
    state = play(game("play_on", *FOUR[:3]), "0 r1", "1 leave")
    assert state.places == (0, 2)
    assert state.scores == (14, 0, 0)


def test_play_on_looks_at_the_target_only_when_the_round_ends():
    state = play(game("play_on", "red 1", "red 2", "red 3", scores=[499, 0, 0]), "0 r1")
    assert not state.is_over
    assert play(state, "1 r2").winners == (0,)


def test_play_on_a_finisher_who_leaves_keeps_place_and_points_but_does_not_win():
    state = game("play_on", "red 1", "red 2", "red 3", single_round=True)
    assert play(state, "0 r1", "1 r2").winners == (0,)
    state = play(state, "0 r1", "0 leave", "1 r2")
    assert state.places == (0, 1, 2)
    assert state.scores == (5, 3, 0)
    assert state.winners == (1,)
