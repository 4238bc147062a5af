"""Headlines, badges, costs and standings: what a screen needs in order to explain any game."""

import attrs
import pytest
from support import play, plugin

import uno_rules as uno
from uno_rules import Badge, Card, Headline
from uno_rules.effects import Effect, Memory
from uno_rules.testing import position

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
SPARE = "blue 4, blue 5"
OTHER = "green 4, green 5"


def at(*hands, top="red 3", **setup):
    return position(hands, top, players=NAMES[: len(hands)], **setup)


def narrator(state, language="en"):
    return uno.Narrator(state.players, language, state.rules)


def test_a_penalty_and_a_skip_are_shown_at_their_victim_and_tell_no_secret():
    state = play(at("red draw_two, red 1, red 2", SPARE, SPARE, variant="classic"), "0 red draw_two")
    assert narrator(state).headlines(state.events, 2) == (
        Headline("Bob draws 2 cards.", 1, "+2", False),
        Headline("Bob misses a turn.", 1, "⊘", False),
    )
    assert narrator(state).headlines(play(state, "2 draw").events) == ()


@attrs.frozen
class Knocked(uno.Event):
    seat: int

    def sentence(self, say):
        return say("{player} knocks.", player=self.seat)


@attrs.frozen
class HasKnocked(Memory):
    def sentence(self, say, seat):
        return say("{player} has knocked.", player=seat)


@attrs.frozen
class Knock(Effect):
    def apply(self, table):
        table.emit(Knocked(table.turn))
        table.emit(Knocked(table.turn, seen_by=(1,)))
        table.remember(HasKnocked(), table.turn)


def test_an_outsiders_event_is_a_headline_and_its_memory_a_badge_with_no_more_code():
    knocking = plugin(uno_cards=lambda: [uno.CardSpec("5", effects=[Knock()])])
    state = play(at("red 5, red 1, red 2", SPARE, house_rules=[knocking]), "0 red 5")
    say = narrator(state)
    assert say.headlines(state.events) == (Headline("Ann knocks.", 0, "★", True),)
    assert len(say.headlines(state.events, 1)) == 2
    assert say.badges(uno.observe(state, 1)) == (Badge(0, "◆", "Ann has knocked."),)


@pytest.mark.parametrize(
    ("card", "house_rules", "is_cancelled"),
    [("draw_two", ["stacking"], True), ("reverse", [], True), ("draw_two", [], False), ("5", [], False)],
)
def test_a_jump_in_says_when_it_cancels_the_card_beneath(card, house_rules, is_cancelled):
    hand = f"red {card}, red 1, red 2"
    state = at(hand, SPARE, hand, SPARE, variant="classic", house_rules=[*house_rules, "jump_in"])
    state = play(state, f"0 red {card}")
    jumper = 0 if state.to_act == 2 else 2
    state = state if jumper == 2 else play(at(hand, SPARE, SPARE, hand, variant=state.rules), f"0 red {card}")
    state = play(state, f"{jumper or 3} red {card}")
    lines = narrator(state).events(state.events)
    assert "jumps in" in lines[0]
    assert any(line.startswith("That cancels the red") for line in lines) == is_cancelled


def test_flex_tells_what_each_side_does_and_what_a_play_costs():
    state = at("red flex_draw_two, yellow flex_green_2, red 1", SPARE, OTHER, variant="flex")
    state = play(state, "0 red flex_draw_two")
    view, say = uno.observe(state, 0), narrator(state)
    regular, flex = (say.meaning(view, move) for move in view.legal_actions)
    assert regular.startswith("The next player takes 2 cards.")
    assert "1 card" in flex and flex.endswith("Your power card turns red.")

    state = play(at("red 1, red 2, red 4", "blue flex_red_2, red 5, red 6", variant="flex"), "0 red 1")
    view, say = uno.observe(state, 1), narrator(state)
    assert [say.cost(view, card) for card in view.hand].count("") == 2
    assert say.cost(view, Card("blue", "flex_red_2")) == "Your power card turns red."


def test_a_share_counts_down_and_marks_what_is_picked():
    state = at("red 1", SPARE, "red 7, red 7, blue 3, blue 4", OTHER, variant="team_play")
    state, say = play(state, "0 red 1"), narrator(state)
    assert say.question(uno.observe(state, 2)).endswith("Still to choose: 2.")
    state = play(state, "2 red 7")
    assert say.question(uno.observe(state, 2)).endswith("Still to choose: 1.")
    assert [uno.observe(state, seat).picked for seat in (2, 0, None)] == [(Card("red", "7"),), (), ()]


def test_only_its_voter_sees_a_cast_vote():
    state = play(
        at("red point_taken, red 1, red 2", *[SPARE] * 4, OTHER, variant="party"), "0 red point_taken", "1 choose 2"
    )
    assert [uno.observe(state, seat).picked for seat in (1, 0, None)] == [(2,), (), ()]


def test_a_war_names_its_winner():
    state = at("red spin_1, red 1, red 2", "blue 9, blue 1", variant="spin", options={"wheel": "war"})
    state = play(state, "0 red spin_1")
    spun, won = narrator(state).headlines(state.events)[:2]
    assert "War: Everyone shows" in spun.text
    assert won == Headline("Bob wins the War, and discards what they showed.", 1, "⚔", True)


@pytest.mark.parametrize(("direction", "name"), [(1, "Bob"), (-1, "Cy")])
def test_a_gift_names_its_receiver(direction, name):
    state = play(at("wild_dip, red 1, red 2", SPARE, OTHER, direction=direction), "0 wild_dip red")
    assert narrator(state).question(uno.observe(state, 0)) == f"Choose a card to give to {name}."


def test_a_round_ends_with_its_standings():
    state = at("blue 1, red skip", "red 1", variant="classic", to_act=1)
    assert narrator(state).standings(uno.observe(state, 0)) == ()
    state = play(state, "1 red 1")
    rows = narrator(state).standings(uno.observe(state, None))
    assert [(row.seat, len(row.cards), row.points, row.score) for row in rows] == [(1, 0, 0, 21), (0, 2, 21, 0)]
    assert [row.text for row in rows] == [
        "Bob: no cards left. In all: 21 points",
        "Ann: 2 cards left, worth 21 points. In all: 0 points",
    ]


def test_a_winner_who_sat_out_is_not_called_out_of_the_round():
    state = play(
        at("red 1", "red 2, red 4, red 5", "red 6", SPARE, variant="team_play"), "0 red 1", "1 red 2", "2 red 6"
    )
    assert state.round_winner in (0, 2)
    assert "out of this round" not in " ".join(narrator(state).status(uno.observe(state, None)))
