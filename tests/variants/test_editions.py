"""The other editions: their decks, and their first-card, two-player, last-card and scoring rules."""

from functools import partial

import pytest
from support import CROWDED, hand, listed, play, refusal, sizes, told, waiting

import uno_rules as uno
from uno_rules.testing import opening, position

classic = partial(position, top="red 6", variant="classic")
flip = partial(position, variant="flip")
no_mercy = partial(position, top="red 6", variant="no_mercy")
all_wild = partial(position, top="wild", variant="all_wild")
THREE_A_PRESS = {"fire_chance": 1, "burst": (3, 3)}
attack = partial(position, top="red 6", variant="attack", options=THREE_A_PRESS)


@pytest.mark.parametrize(
    ("variant", "options", "facts"),
    [
        ("classic", {}, (108, 1240, (2, 10), 7, 500)),
        ("classic", {"extra_wilds": "swap"}, (112, 1400, (2, 10), 7, 500)),
        ("classic", {"extra_wilds": " Shuffle"}, (112, 1400, (2, 10), 7, 500)),
        ("flip", {}, (112, 1280, (2, 10), 7, 500)),
        ("no_mercy", {}, (168, 2840, (2, 6), 7, 1000)),
        ("all_wild", {}, (112, 3980, (2, 10), 7, 500)),
        ("attack", {}, (112, 1590, (2, 10), 7, 500)),
    ],
)
def test_check_sums(variant, options, facts):
    rules = uno.make_rules(variant, options=options)
    points = sum(map(rules.points, rules.deck))
    assert (len(rules.deck), points, rules.players, rules.hand_size, rules.target_score) == facts


@pytest.mark.parametrize(
    ("variant", "cards", "to_act", "phase", "first_hand"),
    [
        ("classic", "red skip", 1, "play", 7),
        ("classic", "red draw_two", 1, "play", 9),
        ("classic", "red reverse", 3, "play", 7),
        ("classic", "wild", 0, "color", 7),
        ("classic", "wild_draw_four, wild_draw_four, red 1", 0, "play", 7),
        ("flip", "red draw_one", 1, "play", 8),
        ("flip", "red reverse", 3, "play", 7),
        ("flip", "wild_draw_two, red 1", 0, "play", 7),
        ("flip", "green flip/teal 3", 0, "play", 7),
        ("flip", "green flip/wild_draw_color", 0, "color", 7),
        ("no_mercy", "red skip, wild_draw_ten, red 7", 0, "play", 7),
        ("all_wild", "wild_draw_four", 0, "play", 7),
        ("attack", "red discard_all", 0, "play", 7),
        ("attack", "red hit_two", 1, "play", 13),
        ("attack", "red reverse", 3, "play", 7),
        ("attack", "wild_customizable", 0, "color", 7),
    ],
)
def test_the_first_card(variant, cards, to_act, phase, first_hand):
    state = opening(4, cards, variant=variant, options=THREE_A_PRESS if variant == "attack" else None)
    assert (waiting(state), sizes(state)) == ((to_act, phase), (first_hand, 7, 7, 7))


@pytest.mark.parametrize(
    ("variant", "card"),
    [
        *(("classic", card) for card in ("red skip", "red reverse", "red draw_two")),
        *(("flip", card) for card in ("red skip", "red reverse", "red draw_one")),
        *(("no_mercy", card) for card in ("red reverse", "red skip_everyone")),
        *(("all_wild", card) for card in ("wild_reverse", "wild_skip", "wild_skip_two")),
        *(("attack", card) for card in ("red reverse", "red hit_two", "wild_hit_four", "wild_attack_attack")),
    ],
)
def test_with_two_players_these_give_another_turn(variant, card):
    plain = "wild" if variant == "all_wild" else "blue 1"
    state = position([[card, plain], plain], "wild" if variant == "all_wild" else "red 6", variant=variant)
    move = next(move for move in uno.legal_actions(state) if str(move.card) == card)
    assert waiting(uno.step(state, move)) == (0, "play")


def test_classic_a_turned_up_reverse_lets_the_dealer_begin_with_two_players_too():
    assert opening(2, "red reverse", variant="classic").to_act == 1


@pytest.mark.parametrize(("other", "after"), [("red 1", (6, 1)), ("blue 6", (2, 7)), ("wild", (2, 7))])
def test_classic_only_the_colour_makes_a_bluff(other, after):
    assert sizes(play(classic([f"wild_draw_four, green 2, {other}", "blue 1"]), "0 +4 red", "1 challenge")) == after


def test_classic_a_last_swap_wins_without_swapping():
    state = play(classic(["wild_swap_hands", "blue 1"], options={"extra_wilds": "swap"}), "0 swap hands red")
    assert (state.round_winner, sizes(state)) == (0, (0, 1))


def test_classic_shuffle_deals_leftwards_whatever_the_direction():
    hands = ["blue 1, blue 2, blue 3, blue 4", "wild_shuffle_hands, red 1, red 2", "green 1"]
    state = classic(hands, options={"extra_wilds": "shuffle"}, to_act=1, direction=-1)
    assert sizes(play(state, "1 shuffle hands red")) == (2, 2, 3)


@pytest.mark.parametrize(("other", "winner", "after"), [("blue 1, blue 2", None, (1, 1)), ("blue 1", 0, (0, 1))])
def test_classic_a_last_shuffle_wins_only_if_no_card_comes_back(other, winner, after):
    state = play(classic(["wild_shuffle_hands", other], options={"extra_wilds": "shuffle"}), "0 shuffle hands red")
    assert (state.round_winner, sizes(state)) == (winner, after)


def test_flip_the_dark_side_is_worth_1480_and_no_card_is_wild_on_both():
    rules = uno.make_rules("flip")
    assert sum(rules.points(card.back) for card in rules.deck) == 1480
    assert all(card.color or card.back.color for card in rules.deck)


def test_flip_turns_both_piles_as_blocks_and_the_exposed_card_does_nothing():
    before = flip(["red flip/pink 8, red 1/pink 3, red 1/purple 2", "blue 2/pink 6"], "red 4/purple draw_five")
    state = play(before, "0 red flip")
    assert [*map(str, state.discard_pile)] == ["purple draw_five/red 4", "pink 8/red flip"]
    assert [card.back for card in state.draw_pile] == [card.face for card in reversed(before.draw_pile)]
    assert (hand(state, 1), waiting(state), state.colors[0] in state.rules.colors[4:]) == ("pink 6", (1, "play"), True)


@pytest.mark.parametrize(
    ("other", "reply", "after", "to_act"),
    [("teal 1", "accept", (2, 4), 0), ("teal 1", "challenge", (2, 6), 0), ("pink 1", "challenge", (5, 1), 1)],
)
def test_flip_wild_draw_color(other, reply, after, to_act):
    state = flip([f"wild_draw_color, teal 2, {other}", "teal 3"], "pink 5", draw="wild, pink 9, orange 1")
    state = play(state, "0 draw color orange", f"1 {reply}")
    assert (sizes(state), state.to_act) == (after, to_act)


def test_flip_a_draw_to_a_colour_ends_when_the_piles_do():
    state = flip(["wild_draw_color, teal 2, teal 1", "teal 3", "teal 4"], "pink 5", draw="pink 9", rest=2)
    assert sizes(play(state, "0 draw color orange", "1 accept"))[1] == 3


def test_flip_a_last_flip_scores_the_new_side_and_the_next_round_is_light():
    state = play(flip(["red flip", "red 3/wild_draw_color"], "red skip/wild"), "0 red flip")
    assert (state.scores, state.phase) == ((60, 0), "round_over")
    dealt = [event for event in play(state, "0 deal").events if getattr(event, "reason", "") == "deal"]
    assert {card.color for event in dealt for card in event.cards} <= {"red", "yellow", "green", "blue", None}


def test_flip_of_two_like_faces_the_older_is_played_unless_one_was_just_drawn():
    state = flip(["red 1/pink 3, blue 2, blue 3", "blue 4"], "red 5", draw="red 1/purple 2")
    assert str(play(state, "0 draw", "0 r1").top) == "red 1/purple 2"
    state = flip(["red 1/pink 3, red 1/purple 2, blue 3", "blue 4"], "red 5")
    assert str(uno.step(state, uno.Play(0, uno.Card.parse("red 1/purple 2"))).top) == "red 1/pink 3"


def test_no_mercy_other_first_cards_stay_beneath_the_number():
    state = opening(2, "red skip, wild_draw_ten, red 7", variant="no_mercy")
    assert [*map(str, state.discard_pile)] == ["red 7", "wild_draw_ten", "red skip"]


def test_no_mercy_an_answer_is_worth_at_least_the_last_card_and_is_never_a_roulette():
    theirs = "blue draw_two, blue draw_four, wild_draw_six, wild_color_roulette"
    state = play(no_mercy(["red draw_four, red 1, red 2", theirs, "green 1"]), "0 red +4")
    assert {move.card.kind for move in uno.legal_actions(state)[:-1]} == {"draw_four", "wild_draw_six"}
    assert uno.observe(play(state, "1 +6 red"), None).penalty == 10


def test_no_mercy_a_roulette_cannot_be_answered():
    state = no_mercy(["wild_color_roulette, red 1, red 2", "wild_draw_ten", "green 1"], draw="red 3, blue 3")
    state = play(state, "0 color roulette", "1 blue")
    assert (sizes(state), waiting(state), state.color) == ((2, 3, 1), (2, "play"), "blue")
    assert "Player 1 draws red 3 and blue 3." in told(state, viewer=None)


def test_no_mercy_the_25th_card_knocks_out_even_if_it_is_playable():
    state = play(no_mercy([CROWDED, "red 1", "red 2"], draw="red 9, red 8"), "0 draw")
    assert (state.in_play, len(state.aside), waiting(state), str(state.draw_pile[0])) == (
        (1, 2),
        25,
        (1, "play"),
        "red 8",
    )
    assert refusal(state, "0 draw") == "not_in_play"
    assert play(state, "1 r1").scores == (0, 252, 0)


def test_no_mercy_the_last_player_standing_wins_the_round():
    state = play(no_mercy(["red draw_two, red 1, red 2", CROWDED]), "0 red +2", "1 accept")
    assert (state.round_winner, state.scores) == (0, (250, 0))


def test_no_mercy_hands_set_aside_come_back_with_the_reshuffle():
    state = play(no_mercy([CROWDED, "blue 9", "red 2"], draw="red 9", rest="discard"), "0 draw")
    assert (len(state.aside), play(state, "1 draw").aside) == (25, ())


def test_no_mercy_two_player_rules_start_when_knock_outs_leave_two():
    state = play(no_mercy([CROWDED, "red reverse, red 1, red 3", "red 2"]), "0 draw", "1 red reverse")
    assert state.to_act == 1


def test_no_mercy_reverse_draw_four_comes_back_and_can_be_sent_across():
    state = no_mercy(["wild_reverse_draw_four, blue draw_four, red 1, red 2", "blue 1"])
    state = play(state, "0 reverse draw four red", "0 blue +4")
    assert (waiting(state), uno.observe(state, 1).penalty) == ((1, "stack"), 8)


@pytest.mark.parametrize(
    ("last", "after"),
    [("red 7", 1), ("red 0", 1), ("wild_color_roulette", 1), ("wild_reverse_draw_four", 1), ("wild_draw_six", 7)],
)
def test_no_mercy_last_cards_with_two_players(last, after):
    state = no_mercy([last, "blue 1"])
    state = uno.step(state, uno.legal_actions(state)[0])
    assert (state.round_winner, sizes(state)) == (0, (0, after))


def test_no_mercy_a_discard_all_that_leaves_one_card_needs_a_call():
    state = no_mercy(["red discard_all, red 7, red skip, blue 1", "blue 2", "blue 3"])
    assert [text for text in listed(state) if "uno" in text] == ["play red discard_all uno"]
    state = play(state, "0 red discard all")
    assert (state.catchable, waiting(state), state.top.kind) == ((0,), (1, "play"), "discard_all")


def test_no_mercy_refuses_a_hand_that_would_be_knocked_out():
    with pytest.raises(uno.SetupError, match="hand_size"):
        uno.new_game(2, "no_mercy", hand_size=25)


def test_all_wild_anything_goes_and_no_colour_is_named():
    state = all_wild(["wild, wild_skip, wild_draw_two", "wild"])
    assert listed(state) == ["play wild", "play wild_skip", "play wild_draw_two", "draw"]
    assert refusal(state, uno.Play(0, uno.Card(None, "wild"), "red")) == "color_not_allowed"


def test_all_wild_after_a_swap_either_player_can_be_caught():
    state = all_wild(["wild_forced_swap, wild_skip", "wild_reverse"])
    assert play(state, "0 forced swap").catchable == (0, 1)
    assert play(state, "0 forced swap uno").catchable == (1,)


def test_all_wild_last_cards_that_pick_a_player_are_carried_out():
    others = ["wild", "wild_skip"]
    assert sizes(play(all_wild(["wild_targeted_draw_two", *others]), "0 targeted draw two", "0 2")) == (0, 1, 3)
    state = play(all_wild(["wild_forced_swap", *others]), "0 forced swap", "0 2")
    assert (state.round_winner, state.scores) == (2, (0, 0, 70))


def test_attack_a_press_may_give_nothing_and_always_ends_the_turn():
    state = play(attack(["blue 1", "blue 2"], options={"fire_chance": 0}), "0 draw")
    assert (sizes(state), waiting(state), told(state)) == ((1, 1), (1, "play"), ["Player 0 gets no card."])


def test_attack_the_default_launcher_has_the_stated_odds():
    counts = [sizes(play(attack(["blue 1", "blue 2"], options={}, seed=seed), "0 draw"))[0] - 1 for seed in range(600)]
    assert set(counts) == {0, 3, 4, 5, 6, 7, 8}
    assert 0.29 < sum(map(bool, counts)) / 600 < 0.41


def test_attack_a_missed_call_costs_two_presses_once():
    assert sizes(play(attack(["red 1, blue 1", "blue 2"]), "0 r1", "1 catch")) == (7, 1)
    lucky = play(attack(["red 1, blue 1", "blue 2"], options={"fire_chance": 0}), "0 r1", "1 catch")
    assert (sizes(lucky), lucky.catchable) == ((1, 1), ())


@pytest.mark.parametrize(("last", "after"), [("red hit_two", 1), ("wild_hit_four", 1), ("wild_attack_attack", 7)])
def test_attack_last_cards(last, after):
    state = attack([last, "blue 1"])
    assert sizes(uno.step(state, uno.legal_actions(state)[0])) == (0, after)


def test_attack_the_first_player_decides_about_a_turned_up_wild():
    start = partial(opening, 4, variant="attack", options=THREE_A_PRESS)
    state = play(start("wild_hit_four"), "0 red")
    assert (sizes(state), state.to_act) == ((19, 7, 7, 7), 1)
    state = play(start("wild_attack_attack"), "0 red", "0 2")
    assert (sizes(state), state.to_act) == ((7, 7, 13, 7), 3)


def test_attack_reloads_and_finishes_the_burst():
    assert sizes(play(attack(["blue 1", "blue 2"], draw="red 1", rest="discard"), "0 draw")) == (4, 1)
