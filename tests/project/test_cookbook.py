"""The recipes of docs/plugins/cookbook.md."""

import ast
import re

import pytest
from cookbook import BLOCK, CODE, INTRODUCTION, RECIPES, SECTIONS
from support import hand, listed, play, refusal, sizes, told, waiting

import uno_rules as uno
from uno_rules import Card
from uno_rules.events import CardsShown
from uno_rules.testing import check_variant, position

every_recipe = pytest.mark.parametrize("name", RECIPES)


def wild(name):
    [spec] = RECIPES[name].uno_cards()
    return Card(None, spec.kind)


def table(name, *hands, also=(), top="red 5", variant="classic", **setup):
    """A game with this recipe. A star stands for its card."""
    hands = [cards.replace("*", wild(name).kind) for cards in hands]
    draw = setup.pop("draw", "").replace("*", wild(name).kind)
    return position(hands, top, draw=draw, variant=variant, house_rules=[RECIPES[name], *also], **setup)


def played(name, mine, *others, naming="green", **setup):
    """Seat 0 has just played the recipe's card, and was left with `mine`."""
    return uno.step(table(name, f"*, {mine}", *others, **setup), uno.Play(0, wild(name), naming))


def shown(state, viewer=None):
    events = uno.observe(state, viewer).events
    return [(event.seat, ", ".join(map(str, event.cards))) for event in events if isinstance(event, CardsShown)]


# The page as a whole


def is_one_declaration(name):
    """One class with one hook, which declares one card."""
    [plugin, *more] = ast.parse(CODE[name]).body
    return not more and [method.name for method in plugin.body] == ["uno_cards"] and CODE[name].count("CardSpec(") == 1


def test_there_are_24_recipes_and_most_are_one_declaration():
    assert len(SECTIONS) == len(RECIPES) == 24
    assert sum(map(is_one_declaration, CODE)) == 13  # the vocabulary must manage at least 12


@every_recipe
def test_a_recipe_is_short_and_uses_only_the_public_interface(name):
    assert len(CODE[name].splitlines()) <= 35
    assert ".events" not in CODE[name]
    assert not re.search(r"\._|\b(import|getattr|vars)\b", CODE[name])


def test_only_a_name_that_the_kind_does_not_give_is_declared():
    named = [spec for recipe in RECIPES.values() for spec in recipe.uno_cards() if spec.name]
    assert len(named) == 7
    assert all(spec.name != spec.kind.replace("_", " ").title() for spec in named)


def test_the_imports_are_public():
    assert not re.search(r"\b_", "".join(BLOCK.findall(INTRODUCTION)))


@every_recipe
def test_a_recipe_keeps_the_invariants(name):
    check_variant("classic", house_rules=[RECIPES[name]], games=1, players=3, steps=60, single_round=True)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["pocket_pizza", "classic", "no_mercy", "attack"])
@every_recipe
def test_a_recipe_keeps_the_invariants_in_other_editions(name, variant):
    check_variant(variant, house_rules=[RECIPES[name]], games=2, single_round=True)


HELP = {
    "Downpour": "Every other player takes 1 card.",
    "Badtz-Maru": "Whoever has the fewest cards takes 4 cards.",
    "Misery Loves Company": "Every other player takes cards until they hold as many as the largest hand.",
    "Match the Max": "A player of your choice takes cards until they hold as many as the largest hand.",
    "Mutated Minion": "the named colour",
    "Bat Signal": "1, 2, 3 and 4",
    "Dr. Blowhole's Revenge": "four cards",
    "Super Charged": "the named colour",
    "Water Drop": "blue",
    "Cosmic Crush": "under the draw pile",
    "Screen Slayer": "2 cards",
    "Mix Tape": "1 random card",
    "Double Down": "one more card on top",
    "Duke Caboom": "shuffled together",
    "Circle of Life": "to the left",
    "Howler": "shows their hand to everyone",
    "Lotso": "If all show one, you take 3.",
    "Welcome to the Jam": "Toss a coin.",
    "Item Box": "If it is yellow, the previous player takes 2.",
    "Super Star": "answer with this card",
    "Creeper": "takes 3 more",
    "Forces of Nature": "only the named colour",
    "Reveal Hands": "All hands are open",
    "Save the Day": "safe from penalties",
}


@every_recipe
def test_a_card_has_its_printed_name_and_a_help_text(name):
    state = table(name, "*, red 1, red 2", "blue 1", players=["Ann", "Bob"])
    say = uno.Narrator(state.players, rules=state.rules)
    assert HELP[name] in say.explain(wild(name))
    move = uno.parse_action(state, 0, f"{name} green")
    assert move == uno.Play(0, wild(name), "green")
    assert say.event(uno.step(state, move).events[0]) == f"Ann plays {name}."


@every_recipe
def test_a_last_card_does_nothing(name):
    before = table(name, "*", "blue 1, blue 2", "green 3")
    state = uno.step(before, uno.Play(0, wild(name), "green"))
    assert (state.round_winner, state.hands[1:], state.top) == (0, before.hands[1:], wild(name))
    assert state.draw_pile == before.draw_pile
    assert not shown(state)
    assert not uno.observe(state, 0).memory


# Cards that make somebody take cards


def test_downpour_gives_every_other_player_a_card_that_nobody_can_answer():
    state = played("Downpour", "red 1, red 2", "wild_block", "blue 2", also=["defense_pack"])
    assert (sizes(state), waiting(state), state.color) == ((2, 2, 2), (1, "play"), "green")


def test_badtz_maru_hits_the_smallest_hand():
    state = played("Badtz-Maru", "red 1, red 2", "blue 1", "blue 2, blue 3")
    assert (sizes(state), waiting(state)) == ((2, 5, 2), (1, "play"))


def test_badtz_maru_hits_everyone_in_a_tie_its_own_player_included():
    assert sizes(played("Badtz-Maru", "red 1, red 2", "blue 1, blue 2, blue 3", "blue 4, blue 5")) == (6, 3, 6)


def test_misery_loves_company_fills_every_other_hand_up_to_the_largest():
    state = played("Misery Loves Company", "red 1, red 2", "blue 1", "blue 2, blue 3, blue 4, blue 5", "green 1")
    assert (sizes(state), waiting(state)) == ((2, 4, 4, 4), (1, "play"))


def test_match_the_max_fills_one_chosen_hand():
    state = play(played("Match the Max", "red 1, red 2, red 3", "blue 1", "blue 2"), "0 choose 2")
    assert (sizes(state), waiting(state)) == ((3, 1, 3), (1, "play"))


def test_mutated_minion_makes_the_next_player_take_until_the_named_colour():
    state = played("Mutated Minion", "red 1, red 2", "blue 1", "blue 2", draw="red 3, wild, green 4, green 5")
    assert (hand(state, 1), waiting(state)) == ("blue 1, green 4, red 3, wild", (1, "play"))


@pytest.mark.parametrize("number", "1234")
def test_bat_signal_makes_the_next_player_take_until_a_low_number(number):
    state = played("Bat Signal", "red 1, red 2", "blue 1", "blue 2", draw=f"red 0, green 5, yellow {number}, red 3")
    assert (hand(state, 1), waiting(state)) == (f"blue 1, green 5, red 0, yellow {number}", (1, "play"))


def test_blowholes_revenge_hands_out_four_cards_one_at_a_time_and_unseen():
    draw = "yellow 1, yellow 2, yellow 3, yellow 4"
    state = played("Dr. Blowhole's Revenge", "red 1, red 2", "blue 1", "blue 2", draw=draw)
    for seat in (2, 1, 2, 2):
        assert listed(state) == ["choose 1", "choose 2"]
        state = play(state, f"0 choose {seat}")
        assert "yellow" not in repr(uno.observe(state, 0).events)
    assert (hand(state, 1), hand(state, 2)) == ("blue 1, yellow 2", "blue 2, yellow 1, yellow 3, yellow 4")
    assert waiting(state) == (1, "play")


# Cards that shed or move cards


def test_super_charged_sheds_the_named_colour_without_effect():
    state = played("Super Charged", "green 1, green skip, red 2, wild", "blue 1", "blue 2")
    assert (hand(state, 0), state.top, waiting(state)) == ("red 2, wild", wild("Super Charged"), (1, "play"))


def test_super_charged_wins_by_shedding_the_whole_hand():
    assert played("Super Charged", "green 1, green 2", "blue 1").round_winner == 0


def test_water_drop_sheds_blue_whatever_is_named():
    state = played("Water Drop", "blue 3, blue 4, green 1, red 2", "blue 1")
    assert (hand(state, 0), state.color) == ("green 1, red 2", "green")


def test_cosmic_crush_puts_the_hand_under_the_draw_pile():
    state = played("Cosmic Crush", "red 1, red 2", "blue 1", draw="yellow 1, yellow 2")
    assert hand(state, 0) == "yellow 1, yellow 2"
    assert sorted(map(str, state.draw_pile[-2:])) == ["red 1", "red 2"]


def test_screen_slayer_gives_two_cards_to_a_chosen_player():
    state = played("Screen Slayer", "red 1, red 2, red 3, red 4", "blue 1", "blue 2")
    state = play(state, "0 choose 2", "0 red 2", "0 red 4")
    assert (hand(state, 0), hand(state, 2), waiting(state)) == ("red 1, red 3", "blue 2, red 2, red 4", (1, "play"))


def test_screen_slayer_wins_by_giving_the_only_card_away():
    assert play(played("Screen Slayer", "red 1", "blue 1"), "0 red 1").round_winner == 0


def test_mix_tape_gives_the_next_player_a_card_from_every_other_hand():
    state = played("Mix Tape", "red 1, red 1, red 2", "blue 1", "green 2, green 3", "yellow 2, yellow 3")
    assert (sizes(state), waiting(state)) == ((2, 4, 1, 1), (1, "play"))
    assert sorted(card.color for card in state.hands[1]) == ["blue", "green", "red", "yellow"]


def test_mix_tape_lets_a_player_win_whose_only_card_is_taken():
    assert played("Mix Tape", "red 1, red 2", "blue 1", "green 2").round_winner == 2


def test_double_down_puts_a_card_on_top_which_sets_the_colour_and_has_no_effect():
    state = play(played("Double Down", "blue draw_two, red 1, red 2", "blue 1", "blue 2"), "0 blue +2")
    assert (str(state.top), state.color) == ("blue draw_two", "blue")
    assert (sizes(state), waiting(state)) == ((2, 1, 1), (1, "play"))


def test_double_down_keeps_the_named_colour_under_a_wild():
    state = uno.step(played("Double Down", "wild, red 1, red 2", "blue 1"), uno.Choose(0, Card(None, "wild")))
    assert (str(state.top), state.color, waiting(state)) == ("wild", "green", (1, "play"))


def test_double_down_offers_the_call_with_three_cards_and_wins_with_two():
    assert uno.Play(0, wild("Double Down"), "red", uno=True) in uno.legal_actions(
        table("Double Down", "*, red 1, red 2", "blue 1")
    )
    assert play(played("Double Down", "red 1", "blue 1"), "0 red 1").round_winner == 0


@pytest.mark.parametrize(("first", "second", "expected"), [(1, 2, (2, 3, 2)), (2, 1, (2, 2, 3)), (0, 2, (3, 1, 3))])
def test_duke_caboom_deals_two_hands_back_evenly_and_the_first_gets_an_odd_card(first, second, expected):
    before = played("Duke Caboom", "red 1, red 2", "blue 1", "green 1, green 2, green 3, green 4")
    state = play(before, f"0 choose {first}", f"0 choose {second}")
    assert (sizes(state), waiting(state), state.aside) == (expected, (1, "play"), ())
    pooled = [sorted(map(str, s.hands[first] + s.hands[second])) for s in (before, state)]
    assert pooled[0] == pooled[1]


def test_duke_caboom_shuffles_and_asks_nobody_between_two_players():
    states = [played("Duke Caboom", "red 1, red 2", "blue 1, blue 2, blue 3", seed=seed) for seed in range(8)]
    assert {(sizes(state), waiting(state)) for state in states} == {((3, 2), (1, "play"))}
    assert len({hand(state, 0) for state in states}) > 1


def test_duke_caboom_does_nothing_if_the_first_player_has_left():
    state = played("Duke Caboom", "red 1, red 2", "blue 1", "green 1, green 2, green 3", "yellow 1")
    assert sizes(play(state, "0 choose 1", "1 leave", "0 choose 2")) == (2, 0, 3, 1)


def circle(**setup):
    return played("Circle of Life", "red 1, red 2", "blue 1, blue 2", "green 1, green 2", **setup)


@pytest.mark.parametrize(("direction", "next_player"), [(1, 1), (-1, 2)])
def test_circle_of_life_passes_to_the_left_whichever_way_play_goes(direction, next_player):
    state = play(circle(direction=direction), "0 red 1", "1 blue 1", "2 green 1")
    assert [hand(state, seat) for seat in range(3)] == ["green 1, red 2", "blue 2, red 1", "blue 1, green 2"]
    assert (waiting(state), state.aside) == ((next_player, "play"), ())


def test_circle_of_life_takes_the_choices_in_any_order():
    assert circle().awaited == (0, 1, 2)
    in_order = play(circle(), "0 red 1", "1 blue 1", "2 green 1")
    assert play(circle(), "2 green 1", "0 red 1", "1 blue 1").hands == in_order.hands


def test_circle_of_life_keeps_each_choice_secret_until_all_have_chosen():
    one, other = play(circle(), "0 red 1"), play(circle(), "0 red 2")
    assert one.hands == circle().hands
    for viewer in (1, 2, None):
        assert uno.dumps(uno.observe(one, viewer)) == uno.dumps(uno.observe(other, viewer))


@pytest.mark.parametrize("lines", [["1 leave"], ["1 blue 1", "1 leave"]])
def test_circle_of_life_goes_on_without_a_leaver(lines):
    state = play(circle(), "0 red 1", *lines, "2 green 1")
    assert (hand(state, 0), hand(state, 2), waiting(state)) == ("green 1, red 2", "green 2, red 1", (2, "play"))


def test_circle_of_life_lets_nobody_win_by_passing_their_only_card():
    state = play(played("Circle of Life", "red 1", "blue 1"), "0 red 1", "1 blue 1")
    assert (hand(state, 0), hand(state, 1), state.round_winner) == ("blue 1", "red 1", None)


# Cards that show cards


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_howler_shows_a_chosen_hand_to_everyone(viewer):
    state = play(played("Howler", "red 1, red 2", "blue 1", "green 1, green 2"), "0 choose 2")
    assert (shown(state, viewer), waiting(state)) == ([(2, "green 1, green 2")], (1, "play"))


def test_lotso_has_the_first_card_of_the_colour_shown_or_three_taken():
    state = played("Lotso", "red 1, red 2", "blue 1, wild", "green 7, green 2, red 3")
    assert (shown(state), sizes(state), waiting(state)) == ([(2, "green 2")], (2, 5, 3), (1, "play"))


def test_lotso_backfires_if_everyone_shows_a_card():
    state = played("Lotso", "red 1, red 2", "green 1", "green 2")
    assert (shown(state), sizes(state)) == ([(1, "green 1"), (2, "green 2")], (5, 1, 1))


def test_lotso_does_not_backfire_when_the_colour_is_among_the_cards_taken():
    assert sizes(played("Lotso", "red 1, red 2", "blue 1", "green 2", draw="green 3, green 4, green 5")) == (2, 4, 1)


# Cards that depend on chance


def test_welcome_to_the_jam_sheds_or_takes_two_by_the_toss():
    setup = {"players": ["Ann", "Bob"]}
    states = [played("Welcome to the Jam", "red 1, red 2, red 3, red 4", "blue 1", seed=n, **setup) for n in range(12)]
    won = [state for state in states if "Ann wins the toss." in told(state)]
    lost = [state for state in states if "Ann loses the toss." in told(state)]
    assert {hand(play(state, "0 red 1", "0 red 3"), 0) for state in won} == {"red 2, red 4"}
    assert {(sizes(state), waiting(state)) for state in lost} == {((6, 1), (1, "play"))}


def item_box(item, **setup):
    return played("Item Box", "red 1, red 2", "blue 1", "blue 2", "blue 3", draw=item, **setup)


@pytest.mark.parametrize(
    ("color", "lines", "expected", "to_act"),
    [
        ("red", [], (2, 1, 1, 1), 0),
        ("yellow", [], (2, 1, 1, 3), 1),
        ("green", ["0 choose 2"], (2, 1, 2, 1), 1),
        ("blue", [], (2, 2, 2, 2), 0),
    ],
)
def test_item_box_acts_by_the_colour_of_the_card_and_ignores_its_effect(color, lines, expected, to_act):
    state = play(item_box(f"{color} draw_two"), *lines)
    assert (state.top, state.color) == (Card(color, "draw_two"), color)
    assert (sizes(state), waiting(state)) == (expected, (to_act, "play"))


def test_item_box_with_a_wild_costs_two_cards_and_asks_for_the_colour():
    state = item_box("wild_draw_four")
    assert (sizes(state), waiting(state)) == ((4, 1, 1, 1), (0, "color"))
    state = play(state, "0 yellow")
    assert (str(state.top), state.color, waiting(state)) == ("wild_draw_four", "yellow", (1, "play"))


def test_item_box_reshuffles_an_empty_draw_pile():
    state = item_box("", rest=1)
    assert (str(state.top), waiting(state)) == ("red 5", (0, "play"))


# Cards that react


def test_super_star_sends_a_penalty_back_without_an_extra_card():
    state = table("Super Star", "red draw_two, red 1, red 2", "*, blue 1, blue 2", "green 1")
    state = play(state, "0 red +2", "1 super star blue", "0 accept")
    assert (sizes(state), waiting(state)) == ((4, 2, 1), (2, "play"))


def test_super_star_as_a_last_card_still_sends_the_penalty_back():
    state = play(table("Super Star", "red draw_two, *, red 2", "*", "green 1"), "0 red +2", "1 super star blue")
    assert (sizes(state), state.round_winner) == ((4, 0, 1), 1)


def test_creeper_is_shown_and_brings_three_cards_of_which_the_last_is_the_drawn_one():
    state = play(table("Creeper", "blue 1", "blue 2", draw="*, red 1, red 2, red 3"), "0 draw")
    assert (shown(state), sizes(state)) == ([(0, "creeper")], (5, 1))
    assert listed(state) == ["play red 3", "pass"]


def test_creeper_among_the_three_does_nothing():
    state = play(table("Creeper", "blue 1", "blue 2", draw="*, *, red 2, red 3"), "0 draw")
    assert (len(shown(state)), sizes(state)) == (1, (5, 1))


def test_creeper_goes_off_in_a_penalty_too():
    state = table("Creeper", "red draw_two, red 1, red 2", "blue 2", draw="*, green 1, green 2, green 3, green 4")
    assert sizes(play(state, "0 red +2")) == (2, 1 + 2 + 3)


def test_creeper_does_nothing_in_a_deal():
    state = uno.new_game(10, "classic", house_rules=[RECIPES["Creeper"]], hand_size=10, seed=1)
    assert any(wild("Creeper") in cards for cards in state.hands)
    assert not shown(state)
    state = play(table("Creeper", "blue 1", "blue 2", draw="*"), "join Cy")
    assert (sizes(state), shown(state)) == ((1, 1, 7), [])


def test_creeper_does_nothing_when_it_comes_from_a_hand():
    state = play(table("Creeper", "red swap_one, red 1", "*", also=["swap_pack"]), "0 red swap one")
    assert (hand(state, 0), shown(state)) == ("creeper, red 1", [])


# Cards that last


def forces(*more):
    return played(
        "Forces of Nature", "blue 1, wild, red 2", "green 1, green skip, wild", "red 1, green 2, red 3", *more
    )


def test_forces_of_nature_allows_only_the_named_colour_until_its_players_next_turn():
    assert refusal(forces(), "1 wild green") == "forbidden"
    state = play(forces(), "1 green 1")
    assert listed(state) == ["play green 2", "draw"]
    state = play(state, "2 green 2")
    assert state.can_play(0, Card("red", "2"))
    assert state.can_play(0, Card(None, "wild"))


def test_forces_of_nature_outlasts_a_missed_turn():
    state = played("Forces of Nature", "red 1, red 2", "green skip, wild, blue 1")
    assert listed(play(state, "1 green skip")) == ["draw"]


def test_forces_of_nature_ends_when_its_player_leaves():
    assert play(forces(), "0 leave").can_play(1, Card(None, "wild"))


def test_forces_of_nature_ends_when_its_player_has_jumped_in():
    state = played("Forces of Nature", "green 1, red 1, red 2", "green 1, wild, red 3", "blue 2", also=["jump_in"])
    assert play(state, "1 green 1", "0 green 1").can_play(1, Card(None, "wild"))


def open_hands(state, viewer=None):
    return [seat for seat, cards in enumerate(uno.observe(state, viewer).hands) if cards]


def reveal(**setup):
    return played("Reveal Hands", "green 1, red 1, red 2", "green 1, blue 1, blue 2", "green 2, red 3, red 4", **setup)


def test_reveal_hands_opens_every_hand_until_its_players_next_turn():
    assert open_hands(reveal()) == open_hands(play(reveal(), "1 green 1"), 2) == [0, 1, 2]
    assert open_hands(play(reveal(), "1 green 1", "2 green 2"), 2) == [2]


def test_reveal_hands_ends_when_its_player_leaves_or_has_jumped_in():
    assert open_hands(play(reveal(), "0 leave")) == []
    assert open_hands(play(reveal(also=["jump_in"]), "1 green 1", "0 green 1")) == []


def saved(seat, cards):
    return play(played("Save the Day", "red 1, red 2", cards, "green 1, green 2, green 3"), f"0 choose {seat}")


def test_save_the_day_spares_the_chosen_player_again_and_again():
    state = play(saved(2, "green draw_two, green draw_two, blue 1, blue 2"), "1 green +2")
    assert (sizes(state), waiting(state)) == ((2, 3, 3), (2, "play"))
    state = play(state, "2 green 1", "0 draw", "0 pass", "1 green +2")
    assert (sizes(state), waiting(state)) == ((3, 2, 2), (2, "play"))


def test_save_the_day_spares_nobody_else():
    assert sizes(play(saved(1, "green draw_two, blue 1, blue 2"), "1 green +2")) == (2, 2, 5)


def test_save_the_day_ends_with_the_next_wild_even_one_with_a_penalty():
    assert sizes(play(saved(2, "wild_draw_four, blue 1, blue 2"), "1 wild +4 red", "2 accept")) == (2, 2, 7)
