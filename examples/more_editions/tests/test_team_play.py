import pytest
import uno_rules as uno
from uno_rules import testing

from scripts import X, Y, Z, at, hand, play, refusal, sizes, waiting


def teams(*hands, **setup):
    return at("team_play", *hands, **setup)


def out(second, partner="blue 2", **setup):
    """Seat 0 sits out, and seat 1 is to play."""
    return play(teams("red 1", second, partner, Z, **setup), "0 red 1")


def test_partners_sit_opposite_and_begin_by_passing_a_card():
    assert uno.make_rules("team_play").player_counts == (4, 6, 8)
    state = testing.opening(6, "red pass_1", variant="team_play")
    assert (state.teams, state.awaited) == (((0, 3), (1, 4), (2, 5)), (0, 1, 2, 3, 4, 5))
    given = uno.legal_actions(state)[0].choice
    state = play(state, *[f"{seat} timeout" for seat in range(6)])
    assert (state.hands[3][-1], waiting(state)) == (given, (0, "play"))


def test_a_passing_symbol_swaps_a_card_unless_a_partner_has_none():
    state = play(teams("red pass_1, red 6, red 7", X, Y, Z), "0 red pass_1", "2 choose blue 4", "0 choose red 6")
    assert (hand(state, 0), hand(state, 2)) == ("red 7, blue 4", "red 6, blue 5, blue 6")
    assert waiting(play(teams("red pass_1", X, "blue 2", Z), "0 red pass_1")) == (1, "play")


def test_the_partner_must_play_and_play_goes_on_from_there():
    state = play(teams("wild_team_play, red 6, red 7", X, Y, Z), "0 wild_team_play blue")
    assert refusal(state, "2 pass") == "forbidden"
    assert waiting(play(state, "2 blue 4")) == (3, "play")


def test_a_partner_without_a_card_or_out_of_play_costs_two():
    state = play(teams("wild_team_play, red 6, red 7", X, Y, Z), "0 wild_team_play red", "2 pass")
    assert (sizes(state), waiting(state)) == ((4, 3, 3, 3), (3, "play"))
    state = play(out(X, "wild_team_play", draw="blue 9, blue 8"), "1 yellow 1", "2 wild_team_play red")
    assert state.round_winner == 2


def test_team_draw_four_brings_back_a_partner_and_is_never_stacked():
    state = play(out("wild_team_draw_four, red 6, red 7", house_rules=["stacking"]), "1 wild_team_draw_four red")
    assert (sizes(state), waiting(state)) == ((2, 2, 3, 3), (3, "play"))
    state = teams("red draw_two, red 1", "wild_team_draw_four, red 2", Y, Z, house_rules=["stacking"])
    assert refusal(play(state, "0 red draw_two"), "1 wild_team_draw_four red") == "card_does_not_answer"


def test_the_cards_are_shared_together_before_the_last_cards_effects():
    state = play(teams("red draw_two", X, f"{Y}, blue 7, blue 8", Z), "0 red draw_two", "2 choose blue 8")
    assert (sizes(state), state.catchable, waiting(state)) == ((0, 3, 5, 3), (), (2, "share"))
    state = play(state, "2 choose blue 4")
    assert (sizes(state), waiting(state)) == ((2, 5, 3, 3), (2, "play"))


def test_sharing_two_cards_leaves_both_to_say_uno():
    assert play(teams("red 1", X, "blue 2, blue 3", Z), "0 red 1", "2 choose blue 2").catchable == (0, 2)


def test_turns_and_skips_pass_over_a_player_who_is_out_and_they_cant_catch():
    state = play(teams("red 1", X, "blue 2", "red skip, red 2"), "0 red 1", "1 yellow 1", "2 draw")
    assert state.in_play == (1, 2, 3)
    state = play(out("red reverse, red 2"), "1 red reverse")
    assert (waiting(state), refusal(state, "0 catch 1")) == ((3, "play"), "not_in_play")


def test_a_partner_shares_when_the_turn_ends_unless_the_drawn_card_is_played():
    state = play(out("red 2, red 3, red 4", draw="red 9"), "1 red 2", "2 draw")
    assert play(state, "2 red 9").in_play == (1, 2, 3)
    state = play(state, "2 pass", "2 choose red 9")
    assert (hand(state, 0), waiting(state)) == ("red 9", (3, "play"))


def test_a_team_wins_with_its_last_card_and_both_score():
    state = play(out("red 2, red 3", "red 4"), "1 red 2", "2 red 4")
    assert (state.round_winner, state.scores) == (2, (18, 0, 18, 0))


def test_a_partner_says_uno_for_you_and_cant_catch_you():
    state = play(teams("red 1, red 2", X, Y, Z), "0 red 1")
    assert refusal(state, "2 catch 0") == "forbidden"
    assert play(state, "2 uno").catchable == ()


def test_reverse_never_skips():
    state = teams("red 1", "red 2", "red reverse, red 3", "red 4", reverse_skips=True, to_act=2)
    assert waiting(play(state, "0 leave", "1 leave", "2 red reverse")) == (3, "play")


def test_without_a_partner_you_go_out_alone_and_whoever_was_out_stays_out():
    assert play(teams("red 1", X, Y, Z), "2 leave", "0 red 1").round_winner == 0
    state = play(out(X), "2 leave")
    assert (state.in_play, state.round_winner) == ((1, 3), 1)


@pytest.mark.parametrize("rule", ["teams", "play_on", "low_score"])
def test_other_ways_to_end_a_round_are_refused(rule):
    with pytest.raises(uno.SetupError, match="teams of its own"):
        uno.make_rules("team_play", house_rules=[rule])
