"""The add-on packs: each card, and each ruling of docs/house-rules.md."""

import random
from collections import Counter

import pytest
from support import hand, listed, play, refusal, sizes, told, waiting

import uno_rules as uno
from uno_rules import Card
from uno_rules.bots import sample_state
from uno_rules.testing import check_variant, opening, position

KINDS = {
    "swap_pack": ["swap_one", "refresh_hand", "wild_force_trade", "wild_pass_hands"],
    "reverse_pack": ["reverse_draw_two", "reverse_skip", "wild_power_reverse", "wild_no_u"],
    "stack_pack": ["stack_one", "stack_two", "wild_stack_three", "wild_stack_number"],
    "defense_pack": ["wild_block", "wild_block_and_rebound", "wild_block_and_deflect", "wild_redirect"],
}
PACKS = list(KINDS)
ONE_SIDED = ["pocket_pizza", "classic", "no_mercy", "attack"]
SPARE = ["yellow 1, yellow 2", "yellow 3, yellow 4", "yellow 6, yellow 8", "yellow 9, green 9"]


def exactly(*hands, top="red 5", variant="classic", also=(), packs=PACKS, **setup):
    return position(hands, top, variant=variant, house_rules=[*packs, *also], **setup)


def table(*cards, seats=4, **setup):
    """Each seat holds two spare number cards, and the first seats hold these cards as well."""
    cards = [*cards, *[""] * seats]
    return exactly(*[f"{cards[seat]}, {SPARE[seat]}" for seat in range(seats)], **setup)


def draw_two_at(*cards, **setup):
    """Seat 0 has played a red Draw Two at seat 1."""
    first, *others = cards
    return play(table(f"red draw_two, {first}", *others, **setup), "0 red draw_two")


def facing(state):
    """Who is asked, in which phase, and about how many cards."""
    return *waiting(state), uno.observe(state, state.to_act).penalty


def playable(state, seat=None):
    moves = uno.legal_actions(state, state.to_act if seat is None else seat)
    return {str(move.card) for move in moves if isinstance(move, uno.Play)}


# The decks


@pytest.mark.parametrize("variant", ONE_SIDED)
@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_adds_four_of_each_wild_and_one_of_each_other_card_in_each_colour(pack, variant):
    plain, rules = uno.make_rules(variant), uno.make_rules(variant, house_rules=[pack])
    wilds = {Card(None, kind): 4 for kind in KINDS[pack] if kind.startswith("wild")}
    colored = {Card(color, kind): 1 for kind in KINDS[pack] if not kind.startswith("wild") for color in plain.colors}
    assert Counter(rules.deck) == Counter(plain.deck) + Counter(wilds | colored)
    assert len(rules.deck) == len(plain.deck) + 16
    assert all(rules.points(card) == 50 and rules.names_color(card) for card in wilds)
    assert all(rules.points(card) == 20 for card in colored)


@pytest.mark.parametrize("variant", ["flip", "all_wild"])
@pytest.mark.parametrize("pack", PACKS)
def test_flip_and_all_wild_refuse_a_pack(pack, variant):
    with pytest.raises(uno.SetupError, match=pack):
        uno.make_rules(variant, house_rules=[pack])


@pytest.mark.parametrize("variant", ONE_SIDED)
def test_the_packs_combine(variant):
    assert len(uno.make_rules(variant, house_rules=PACKS).deck) == len(uno.make_rules(variant).deck) + 64
    check_variant(variant, house_rules=[*PACKS, "jump_in"], games=1, players=3, steps=60, single_round=True)


# swap_pack


def test_swap_one_takes_a_card_from_a_chosen_opponent_and_gives_one_back():
    state = play(exactly("red swap_one, red 1, red 2", "blue 1", "green 1"), "0 red swap_one")
    assert listed(state) == ["choose 1", "choose 2"]
    state = play(state, "0 choose 2")
    assert state.round_winner is None
    swapped, returned = play(state, "0 red 1"), play(state, "0 green 1")
    assert (hand(swapped, 0), hand(swapped, 2), waiting(swapped)) == ("green 1, red 2", "red 1", (1, "play"))
    assert (hand(returned, 0), hand(returned, 2)) == ("red 1, red 2", "green 1")


def test_swap_one_takes_a_random_card():
    states = [exactly("red swap_one, red 1", "blue 1, blue 2", seed=seed) for seed in range(10)]
    assert {hand(play(state, "0 red swap_one"), 1) for state in states} == {"blue 1", "blue 2"}


@pytest.mark.parametrize(("variant", "options"), [("classic", {}), ("attack", {"fire_chance": 1})])
def test_refresh_hand_takes_as_many_cards_as_go_under_the_discard_pile_even_in_attack(variant, options):
    state = table("red refresh_hand", draw="blue 1, blue 2", variant=variant, options=options)
    state = play(state, "0 red refresh_hand")
    assert (hand(state, 0), waiting(state)) == ("blue 1, blue 2", (1, "play"))
    assert list(map(str, state.discard_pile[:2])) == ["red refresh_hand", "red 5"]
    assert sorted(map(str, state.discard_pile[2:])) == ["yellow 1", "yellow 2"]


@pytest.mark.parametrize(("first", "second"), [(1, 3), (0, 2), (2, 0)])
def test_force_trade_swaps_any_two_hands_its_players_own_included(first, second):
    before = play(table("wild_force_trade"), "0 wild_force_trade blue")
    state = play(before, f"0 choose {first}")
    assert listed(state) == [f"choose {seat}" for seat in range(4) if seat != first]
    state = play(state, f"0 choose {second}")
    assert (hand(state, first), hand(state, second)) == (hand(before, second), hand(before, first))
    assert (waiting(state), state.color) == ((1, "play"), "blue")


def test_force_trade_asks_nobody_between_two_players():
    state = play(table("wild_force_trade", seats=2), "0 wild_force_trade blue")
    assert (hand(state, 0), hand(state, 1), waiting(state)) == (SPARE[1], SPARE[0], (1, "play"))


def test_force_trade_does_nothing_if_the_first_player_has_left():
    before = play(table("wild_force_trade"), "0 wild_force_trade blue", "0 choose 2", "2 leave")
    state = play(before, "0 choose 3")
    assert (state.hands, waiting(state)) == (before.hands, (1, "play"))


@pytest.mark.parametrize("direction", [1, -1])
def test_pass_hands_moves_every_hand_in_the_direction_of_play(direction):
    state = play(table("wild_pass_hands", seats=3, direction=direction), "0 wild_pass_hands blue")
    assert [hand(state, (seat + direction) % 3) for seat in range(3)] == SPARE[:3]


# reverse_pack


def test_reverse_draw_two_hits_the_next_player_in_the_new_direction():
    state = play(table("red reverse_draw_two"), "0 red reverse_draw_two", "3 accept")
    assert (sizes(state), state.direction, waiting(state)) == ((2, 2, 2, 4), -1, (2, "play"))


def test_reverse_skip_skips_the_next_player_in_the_new_direction():
    state = play(table("red reverse_skip", packs=["reverse_pack"]), "0 red reverse_skip")
    assert (sizes(state), state.direction, waiting(state)) == ((2, 2, 2, 2), -1, (2, "play"))


@pytest.mark.parametrize("seats", [2, 4])
def test_power_reverse_reverses_and_plays_again(seats):
    state = play(table("wild_power_reverse", seats=seats), "0 wild_power_reverse yellow")
    assert (state.direction, waiting(state)) == (-1, (0, "play"))
    assert waiting(play(state, "0 yellow 1")) == (seats - 1, "play")


def test_no_u_reverses_when_it_answers_nothing():
    state = play(table("wild_no_u"), "0 wild_no_u blue")
    assert (sizes(state), state.direction, waiting(state)) == ((2, 2, 2, 2), -1, (3, "play"))


@pytest.mark.parametrize(("reverse_skips", "to_act"), [(True, 0), (False, 1)])
def test_no_u_between_two_players_acts_like_a_reverse(reverse_skips, to_act):
    assert play(table("wild_no_u", seats=2, reverse_skips=reverse_skips), "0 wild_no_u blue").to_act == to_act


def test_no_u_reverses_and_sends_the_sum_back():
    state = play(draw_two_at("", "wild_no_u"), "1 wild_no_u blue")
    assert (facing(state), state.direction) == ((0, "stack", 2), -1)
    state = play(state, "0 accept")
    assert (sizes(state), waiting(state)) == ((4, 2, 2, 2), (3, "play"))


@pytest.mark.parametrize(
    ("one", "other", "match"),
    [
        ("reverse_draw_two", "reverse", True),
        ("reverse_draw_two", "draw_two", True),
        ("reverse_draw_two", "skip", False),
        ("reverse_skip", "reverse", True),
        ("reverse_skip", "skip", True),
        ("reverse_skip", "draw_two", False),
        ("reverse_skip", "reverse_draw_two", True),
        ("reverse", "skip", False),
    ],
)
def test_cards_match_both_ways_if_they_share_a_symbol(one, other, match):
    for card, top in [(one, other), (other, one)]:
        assert table(f"blue {card}", top=f"red {top}").can_play(0, Card("blue", card)) is match


@pytest.mark.parametrize("reverse_skips", [True, False])
@pytest.mark.parametrize(("kind", "taken"), [("reverse_draw_two", 2), ("reverse_skip", 0)])
def test_between_two_players_the_coloured_reverses_hit_the_opponent(kind, taken, reverse_skips):
    state = play(table(f"red {kind}", seats=2, reverse_skips=reverse_skips), f"0 red {kind}", "1 accept")
    assert (sizes(state), waiting(state)) == ((2, 2 + taken), (0, "play"))


def test_for_stacking_reverse_draw_two_is_a_kind_of_its_own():
    assert playable(draw_two_at("", "red reverse_draw_two, blue draw_two", also=["stacking"])) == {"blue draw_two"}
    state = table("red reverse_draw_two", "", "", "red draw_two, blue reverse_draw_two", also=["stacking"])
    state = play(state, "0 red reverse_draw_two")
    assert playable(state) == {"blue reverse_draw_two"}
    assert facing(play(state, "3 blue reverse_draw_two")) == (0, "stack", 4)


def test_for_jump_in_a_card_with_two_symbols_is_no_twin_of_either():
    state = table("red reverse", "red reverse, red reverse_skip, red reverse_draw_two", also=["jump_in"])
    assert playable(play(state, "0 red reverse"), 1) == {"red reverse"}


# stack_pack

STACKERS = [("red stack_one", 1), ("red stack_two", 2), ("wild_stack_three blue", 3), ("wild_stack_number blue", 7)]


def card_of(text):
    return text.removesuffix(" blue")


@pytest.mark.parametrize(("text", "count"), STACKERS)
def test_a_stack_card_is_a_penalty(text, count):
    state = play(table(card_of(text), draw="green 7"), f"0 {text}", "1 accept")
    assert (sizes(state), waiting(state)) == ((2, 2 + count, 2, 2), (2, "play"))


@pytest.mark.parametrize(("text", "count"), STACKERS)
def test_a_stack_card_adds_its_count_to_a_penalty(text, count):
    state = play(draw_two_at("", card_of(text), draw="green 7"), f"1 {text}")
    assert facing(state) == (2, "stack", 2 + count)
    state = play(state, "2 accept")
    assert (sizes(state), waiting(state)) == ((2, 2, 4 + count, 2), (3, "play"))


@pytest.mark.parametrize("text", [text for text, _ in STACKERS])
def test_a_coloured_stack_card_answers_its_own_pack_in_any_colour(text):
    state = play(table(card_of(text), "green stack_one, green stack_two"), f"0 {text}")
    assert playable(state) == {"green stack_one", "green stack_two"}


def test_a_coloured_stack_card_needs_the_colour_in_force_against_another_penalty():
    assert playable(draw_two_at("", "red stack_one, blue stack_one, blue stack_two")) == {"red stack_one"}
    state = play(table("wild_draw_four", "red stack_one, blue stack_two"), "0 wild_draw_four blue")
    assert playable(state) == {"blue stack_two"}


def test_stack_number_turns_cards_until_a_number_and_puts_them_under_the_discard_pile():
    state = play(table("wild_stack_number", draw="blue skip, wild, green 4, green 8"), "0 wild_stack_number blue")
    assert (facing(state), state.color, str(state.draw_pile[0])) == ((1, "stack", 4), "blue", "green 8")
    assert list(map(str, state.discard_pile[:2])) == ["wild_stack_number", "red 5"]
    assert sorted(map(str, state.discard_pile[2:])) == ["blue skip", "green 4", "wild"]


def test_stack_number_counts_0_if_no_number_is_left():
    state = draw_two_at("", "wild_stack_number", top="red skip", draw="blue skip, wild", rest=3)
    assert facing(play(state, "1 wild_stack_number blue")) == (2, "stack", 2)


# defense_pack


@pytest.mark.parametrize("kind", KINDS["defense_pack"])
def test_a_defense_card_is_a_plain_wild_when_it_answers_nothing(kind):
    state = play(table(kind), f"0 {kind} blue")
    assert (sizes(state), state.color, waiting(state)) == ((2, 2, 2, 2), "blue", (1, "play"))


@pytest.mark.parametrize("card", ["red draw_two", "red skip"])
def test_block_cancels_a_penalty_or_a_skip_and_was_its_players_turn(card):
    state = play(table(card, "wild_block"), f"0 {card}", "1 wild_block blue")
    assert (sizes(state), state.color, facing(state)) == ((2, 2, 2, 2), "blue", (2, "play", 0))


def test_block_cancels_the_whole_sum():
    state = draw_two_at("", "red stack_two", "wild_block", "blue stack_one")
    state = play(state, "1 red stack_two", "2 wild_block blue", "3 blue stack_one")
    assert (sizes(state), facing(state)) == ((2, 2, 2, 2), (0, "stack", 1))


def test_rebound_sends_the_sum_back_with_one_more_each_time():
    state = play(draw_two_at("wild_block_and_rebound", "wild_block_and_rebound"), "1 wild_block_and_rebound blue")
    assert (facing(state), state.direction) == ((0, "stack", 3), 1)
    assert facing(play(state, "0 wild_block_and_rebound red")) == (1, "stack", 4)


@pytest.mark.parametrize(("card", "count"), [("red draw_two", 2), ("red skip", 0)])
def test_deflect_passes_a_penalty_or_a_skip_to_the_next_player(card, count):
    state = play(table(card, "wild_block_and_deflect"), f"0 {card}", "1 wild_block_and_deflect blue")
    assert facing(state) == (2, "stack", count)
    state = play(state, "2 accept")
    assert (sizes(state), waiting(state)) == ((2, 2, 2 + count, 2), (3, "play"))


def test_redirect_sends_the_sum_to_a_chosen_opponent():
    state = play(draw_two_at("", "wild_redirect"), "1 wild_redirect blue")
    assert listed(state) == ["choose 0", "choose 2", "choose 3"]
    assert facing(play(state, "1 choose 3")) == (3, "stack", 2)


@pytest.mark.parametrize(("card", "victim"), [("red skip", 1), ("red reverse_skip", 3)])
def test_the_victim_of_a_skip_is_asked_whatever_they_hold(card, victim):
    state = play(table(card), f"0 {card}")
    assert (facing(state), listed(state)) == ((victim, "stack", 0), ["accept"])
    state = play(state, f"{victim} accept")
    assert (sizes(state), waiting(state)) == ((2, 2, 2, 2), (2, "play"))


def test_without_defense_pack_the_victim_of_a_skip_is_not_asked():
    assert waiting(play(table("red skip", packs=PACKS[:3]), "0 red skip")) == (2, "play")


def test_only_block_and_deflect_answer_a_skip():
    cards = ", ".join([*KINDS["defense_pack"], "wild_no_u", "wild_stack_three", "red stack_one", "red skip"])
    assert playable(play(table("red skip", cards), "0 red skip")) == {"wild_block", "wild_block_and_deflect"}


@pytest.mark.parametrize(
    ("variant", "seats", "text"),
    [("classic", 2, "red reverse"), ("classic", 2, "wild_no_u blue"), ("no_mercy", 4, "red skip_everyone")],
)
def test_no_other_lost_turn_can_be_answered(variant, seats, text):
    state = table(card_of(text), "wild_block", variant=variant, seats=seats, reverse_skips=True)
    assert waiting(play(state, f"0 {text}")) == (0, "play")


# Answers


def test_an_answer_is_played_in_phase_challenge_and_its_victim_cannot_challenge():
    state = play(table("wild_draw_four", "wild_block_and_deflect"), "0 wild_draw_four blue")
    assert facing(state) == (1, "challenge", 4)
    state = play(state, "1 wild_block_and_deflect green")
    assert (facing(state), listed(state)) == ((2, "stack", 4), ["accept"])
    assert refusal(state, uno.Challenge(2))


def test_a_sent_sum_is_answered_like_the_last_penalty_card_in_the_colour_now_in_force():
    cards = "red stack_one, blue stack_one, green draw_two, wild_draw_four, wild_block, blue 1"
    state = play(draw_two_at(cards, "wild_block_and_rebound", also=["stacking"]), "1 wild_block_and_rebound blue")
    assert playable(state) == {"blue stack_one", "green draw_two", "wild_block"}
    assert facing(play(state, "0 green draw_two")) == (1, "stack", 2 + 1 + 2)


def test_a_sent_stack_card_is_still_answered_by_its_pack_in_any_colour():
    state = table("red stack_one", "wild_block_and_deflect", "green stack_two")
    assert playable(play(state, "0 red stack_one", "1 wild_block_and_deflect blue")) == {"green stack_two"}


@pytest.mark.parametrize(("victim", "to_act"), [(2, 3), (3, 2), (0, 2)])
def test_whoever_takes_the_sum_misses_a_turn_only_if_they_are_next_after_the_answer(victim, to_act):
    state = play(draw_two_at("", "wild_redirect"), "1 wild_redirect blue", f"1 choose {victim}", f"{victim} accept")
    assert (len(state.hands[victim]), waiting(state)) == (4, (to_act, "play"))


def test_play_goes_on_from_whoever_answered_last():
    state = draw_two_at("", "wild_redirect", "", "wild_block_and_rebound")
    state = play(state, "1 wild_redirect blue", "1 choose 3", "3 wild_block_and_rebound red", "1 accept")
    assert (sizes(state), waiting(state)) == ((2, 5, 2, 2), (0, "play"))


@pytest.mark.parametrize(
    ("kind", "count"),
    [("wild_no_u", 2), ("wild_block_and_rebound", 3), ("wild_block_and_deflect", 2), ("wild_redirect", 2)],
)
def test_between_two_players_the_sender_takes_the_sum_and_misses_a_turn(kind, count):
    state = play(draw_two_at("", kind, seats=2), f"1 {kind} blue", "0 accept")
    assert (sizes(state), waiting(state)) == ((2 + count, 2), (1, "play"))


def test_in_no_mercy_the_packs_penalties_answer_by_value_in_any_colour():
    cards = "blue stack_one, blue stack_two, blue reverse_draw_two"
    state = draw_two_at("", cards, variant="no_mercy")
    assert playable(state) == {"blue stack_two", "blue reverse_draw_two"}
    assert facing(play(state, "1 blue stack_two")) == (2, "stack", 4)
    assert facing(play(state, "1 blue reverse_draw_two")) == (0, "stack", 4)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("red stack_two", {"green draw_two", "green draw_four", "wild_draw_ten"}),
        ("wild_stack_three blue", {"green draw_four", "wild_draw_ten"}),
        ("wild_stack_number blue", set()),
    ],
)
def test_in_no_mercy_the_packs_penalties_are_answered_by_value_and_stack_number_has_none(text, answers):
    state = table(card_of(text), "green draw_two, green draw_four, wild_draw_ten", variant="no_mercy", draw="green 1")
    state = play(state, f"0 {text}")
    assert (waiting(state), playable(state)) == ((1, "stack"), answers)


def test_in_no_mercy_a_smaller_stack_card_still_answers_by_its_own_rule():
    state = table("wild_draw_ten", "blue stack_one, red stack_one, wild_stack_number", variant="no_mercy")
    assert playable(play(state, "0 wild_draw_ten blue")) == {"blue stack_one", "wild_stack_number"}


def test_in_attack_a_sum_is_a_number_of_presses():
    state = table("red hit_two", "red stack_one", variant="attack", options={"fire_chance": 1, "burst": (2, 2)})
    assert sizes(play(state, "0 red hit_two", "1 red stack_one", "2 accept")) == (2, 2, 2 + 3 * 2, 2)


def test_nothing_answers_a_draw_to_a_colour():
    state = table("wild_color_roulette", "wild_block, wild_no_u, wild_stack_three", variant="no_mercy", draw="blue 1")
    state = play(state, "0 wild_color_roulette", "1 blue")
    assert (sizes(state), waiting(state)) == ((2, 6, 2, 2), (2, "play"))


def test_nothing_answers_an_attack_attack():
    state = table("wild_attack_attack", "wild_block", variant="attack", options={"fire_chance": 1, "burst": (1, 1)})
    state = play(state, "0 wild_attack_attack blue", "0 choose 1")
    assert (sizes(state), waiting(state)) == ((2, 5, 2, 2), (2, "play"))


def test_nothing_answers_the_cards_for_a_missed_call():
    state = uno.step(play(exactly("red 1, wild_block", "blue 1, blue 2"), "0 red 1"), uno.Catch(1, 0))
    assert (sizes(state), waiting(state)) == ((3, 2), (1, "play"))


# Last cards


@pytest.mark.parametrize("variant", ONE_SIDED)
@pytest.mark.parametrize(("text", "count"), STACKERS)
def test_a_last_cards_penalty_lands_unanswered(text, count, variant):
    options = {"fire_chance": 1, "burst": (1, 1)} if variant == "attack" else {}
    state = exactly(card_of(text), "wild_block", "blue 1", draw="green 7", variant=variant, options=options)
    state = play(state, f"0 {text}")
    assert (sizes(state), state.round_winner) == ((0, 1 + count, 1), 0)


def test_a_last_cards_reversal_still_decides_where_its_penalty_lands():
    state = play(exactly("red reverse_draw_two", "blue 1", "wild_block"), "0 red reverse_draw_two")
    assert (sizes(state), state.round_winner) == ((0, 1, 3), 0)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["1 wild_no_u blue"], (4, 0, 1, 1)),
        (["1 wild_block_and_rebound blue"], (5, 0, 1, 1)),
        (["1 wild_block_and_deflect blue"], (2, 0, 3, 1)),
        (["1 wild_redirect blue", "1 choose 3"], (2, 0, 1, 3)),
        (["1 wild_stack_three blue"], (2, 0, 6, 1)),
        (["1 wild_block blue"], (2, 0, 1, 1)),
    ],
)
def test_a_sum_that_a_last_card_sends_on_lands_unanswered(lines, expected):
    state = exactly("red draw_two, wild_block, red 1", lines[0].split()[1], "wild_block", "wild_block")
    state = play(state, "0 red draw_two", *lines)
    assert (sizes(state), state.round_winner) == (expected, 1)


@pytest.mark.parametrize("text", ["red skip", "red reverse_skip", "wild_power_reverse blue"])
def test_a_last_card_that_only_changes_the_turn_ends_the_round_without_a_question(text):
    assert play(exactly(card_of(text), "wild_block", "wild_block"), f"0 {text}").round_winner == 0


@pytest.mark.parametrize("text", ["red swap_one", "red refresh_hand", "wild_force_trade blue", "wild_pass_hands blue"])
def test_a_last_card_of_swap_pack_does_nothing(text):
    before = exactly(card_of(text), "blue 1", "green 1, green 2")
    state = play(before, f"0 {text}")
    assert (state.round_winner, state.hands) == (0, ((), *before.hands[1:]))


# Turned-up cards


@pytest.mark.parametrize(
    ("kind", "expected", "direction", "to_act"),
    [
        ("stack_one", (8, 7, 7, 7), 1, 1),
        ("stack_two", (9, 7, 7, 7), 1, 1),
        ("reverse_draw_two", (7, 7, 9, 7), -1, 1),
        ("reverse_skip", (7, 7, 7, 7), -1, 1),
        ("skip", (7, 7, 7, 7), 1, 1),
        ("swap_one", (7, 7, 7, 7), 1, 0),
        ("refresh_hand", (7, 7, 7, 7), 1, 0),
    ],
)
@pytest.mark.parametrize("variant", ["pocket_pizza", "classic", "attack"])
def test_a_turned_up_card_acts_for_the_dealer_and_cannot_be_answered(variant, kind, expected, direction, to_act):
    options = {"fire_chance": 1, "burst": (1, 1)} if variant == "attack" else {}
    state = opening(4, f"red {kind}", variant=variant, house_rules=PACKS, dealer=3, hand_size=7, options=options)
    assert (sizes(state), state.direction, waiting(state)) == (expected, direction, (to_act, "play"))
    assert state.discard_pile == (Card("red", kind),)


def test_no_mercy_never_starts_on_a_card_of_a_pack():
    state = opening(4, "red stack_two, blue 3", variant="no_mercy", house_rules=PACKS)
    assert (str(state.top), sizes(state), waiting(state)) == ("blue 3", (7, 7, 7, 7), (0, "play"))


# Players who leave


def test_a_sum_is_dropped_if_its_victim_leaves_while_asked():
    state = play(draw_two_at("", "wild_redirect"), "1 wild_redirect blue", "1 choose 3", "3 leave")
    assert (sizes(state), facing(state)) == ((2, 2, 2, 0), (2, "play", 0))


def test_when_the_next_player_leaves_with_a_sum_nobody_misses_a_turn_for_them():
    state = play(draw_two_at("", "wild_block_and_deflect"), "1 wild_block_and_deflect blue", "2 leave")
    assert (sizes(state), facing(state)) == ((2, 2, 0, 2), (3, "play", 0))


@pytest.mark.parametrize(("kind", "to_act"), [("wild_block_and_rebound", 2), ("wild_no_u", 3)])
def test_a_sum_is_dropped_if_it_goes_back_to_a_player_who_has_left(kind, to_act):
    state = play(draw_two_at("", kind), "0 leave", f"1 {kind} blue")
    assert (sizes(state), facing(state)) == ((0, 2, 2, 2), (to_act, "play", 0))


def test_a_sum_is_dropped_if_its_sender_leaves_before_choosing_a_victim():
    state = play(draw_two_at("", "wild_redirect", "blue stack_one"), "1 wild_redirect blue", "1 leave")
    assert (sizes(state), facing(state)) == ((2, 0, 3, 2), (2, "play", 0))
    assert facing(play(state, "2 blue stack_one")) == (3, "stack", 1)


def test_a_sum_stands_if_its_sender_leaves_after_choosing_a_victim():
    state = play(draw_two_at("", "wild_redirect"), "1 wild_redirect blue", "1 choose 3", "1 leave", "3 accept")
    assert (sizes(state), waiting(state)) == ((2, 0, 2, 4), (2, "play"))


# Jumping in


@pytest.mark.parametrize(("kind", "before", "after"), [("wild_stack_three", 3, 3), ("wild_stack_number", 7, 1)])
def test_a_twin_replaces_an_answer_that_has_a_penalty_of_its_own(kind, before, after):
    state = play(draw_two_at("", kind, "", kind, also=["jump_in"], draw="green 7, green 1"), f"1 {kind} blue")
    assert facing(state) == (2, "stack", 2 + before)
    assert facing(play(state, f"3 {kind} green")) == (0, "stack", 2 + after)


@pytest.mark.parametrize(
    ("kind", "choice", "to_act"),
    [
        ("wild_block_and_rebound", [], 0),
        ("wild_block_and_deflect", [], 0),
        ("wild_redirect", ["1 choose 0"], 0),
        ("wild_no_u", [], 2),
    ],
)
def test_a_twin_cancels_the_sum_of_any_other_answer(kind, choice, to_act):
    state = draw_two_at("green stack_one", kind, "green stack_two", kind, also=["jump_in"])
    state = play(state, f"1 {kind} blue", *choice, f"3 {kind} green")
    assert (sizes(state), facing(state)) == ((3, 2, 3, 2), (to_act, "play", 0))
    line, count = {0: ("0 green stack_one", 1), 2: ("2 green stack_two", 2)}[to_act]
    assert facing(play(state, line)) == (1, "stack", count)


def test_a_twin_from_the_victim_is_an_answer_and_no_jump():
    kind = "wild_block_and_deflect"
    state = play(draw_two_at("", kind, kind, also=["jump_in"]), f"1 {kind} blue", f"2 {kind} green")
    assert facing(state) == (3, "stack", 2)


# Saves and guessed states

UNDER_WAY = {
    "a rebounded sum": (["0 red draw_two", "1 wild_block_and_rebound blue"], ["0 accept"], (7, 4, 2, 2), 2),
    "a sum sent twice": (
        ["0 red draw_two", "1 wild_block_and_rebound blue", "0 wild_no_u red"],
        ["1 accept"],
        (3, 7, 2, 2),
        3,
    ),
    "a sum without a victim": (["0 red draw_two", "1 wild_redirect blue"], ["1 choose 3", "3 accept"], (4, 4, 2, 4), 2),
    "a deflected skip": (["0 red skip", "1 wild_block_and_deflect blue"], ["2 accept"], (4, 4, 2, 2), 3),
}


def under_way(lines):
    state = table("red draw_two, red skip, wild_no_u", "wild_block_and_rebound, wild_block_and_deflect, wild_redirect")
    return play(state, *lines)


@pytest.mark.parametrize(("before", "after", "expected", "to_act"), UNDER_WAY.values(), ids=UNDER_WAY)
def test_a_sent_sum_survives_a_save(before, after, expected, to_act):
    state = under_way(before)
    loaded = uno.loads(uno.dumps(state), uno.State)
    assert loaded == state
    loaded = play(loaded, *after)
    assert (sizes(loaded), waiting(loaded)) == (expected, (to_act, "play"))


@pytest.mark.parametrize("viewer", [0, 1, 2, None])
@pytest.mark.parametrize(("before", "after", "expected", "to_act"), UNDER_WAY.values(), ids=UNDER_WAY)
def test_a_sent_sum_survives_in_a_sampled_state(before, after, expected, to_act, viewer):
    view = uno.loads(uno.dumps(uno.observe(under_way(before), viewer)), uno.View)
    guess = play(sample_state(view, random.Random(0)), *after)
    assert (sizes(guess), waiting(guess)) == (expected, (to_act, "play"))


def test_a_sampled_state_knows_who_sent_the_sum():
    view = uno.observe(under_way(["0 red draw_two", "1 wild_block_and_rebound blue"]), 0)
    assert facing(play(sample_state(view, random.Random(0)), "0 wild_no_u red")) == (1, "stack", 3)


def test_a_card_for_somebody_who_has_left_is_kept_and_that_is_said():
    state = position(["red swap_one, red 2", "blue 1, blue 2", "green 1"], top="red 5", house_rules=["swap_pack"])
    state = play(state, "0 red swap_one", "0 choose 1", "1 leave", "0 choose red 2")
    assert "red 2" in hand(state, 0)
    assert told(state) == ["Player 1 is no longer in this round, so Player 0 gives nothing away."]
