"""The hooks for rules, as a plugin's author meets them."""

import attrs
import pytest
from support import listed, on_red_one, play, plugin, refusal, sizes, waiting

import uno_rules as uno
from uno_rules import Card
from uno_rules.bots import heuristic_bot, random_bot
from uno_rules.effects import ChoosePlay, Effect, Offer
from uno_rules.simulation import simulate
from uno_rules.testing import check_variant, position

HANDS = ["red 1, green 9, wild", "blue 1, blue 2", "green 1"]
NINES = plugin("nines", uno_extra_moves=lambda state, seat: [Offer(Card("green", "9"))] * (seat == state.to_act))
NO_RED = plugin(uno_forbids=lambda move: "No red." if isinstance(move, uno.Play) and "red" in str(move) else None)


def test_a_forbidden_move_is_not_listed_and_is_refused_with_the_reason():
    state = position(HANDS, "red 6", house_rules=[NO_RED])
    assert listed(state) == ["play wild blue", "play wild green", "play wild yellow", "draw"]
    for text in ("r1", "r1 uno", "wild red"):
        with pytest.raises(uno.IllegalActionError, match=r"^No red\.") as caught:
            play(state, f"0 {text}")
        assert caught.value.code == "forbidden"
    assert [state.can_play(0, card) for card in state.hands[0]] == [False, False, True]


def test_the_draw_rules_take_a_forbidden_card_as_unplayable():
    def drew(*rules):
        return play(position(HANDS, "red 6", draw="red 2, blue 6", house_rules=[NO_RED, *rules]), "0 draw")

    assert sizes(drew("draw_to_match"))[0] == 5
    assert listed(drew("force_play")) == ["pass"]
    assert waiting(drew("auto_pass")) == (1, "play")


def test_the_draw_rules_and_timeouts_take_an_offered_card_as_playable():
    def start(*rules):
        return position(["blue 3", "blue 1"], "red 6", draw="green 9, red 2", house_rules=[NINES, *rules])

    assert sizes(play(start("draw_to_match"), "0 draw"))[0] == 2
    assert waiting(play(start("auto_pass"), "0 draw")) == (0, "drawn")
    assert refusal(play(start("force_play"), "0 draw"), "0 pass") == "must_play"
    assert play(start("force_play"), "0 timeout").top == Card("green", "9")
    state = position(["green 9, blue 3", "blue 1"], "red 6", house_rules=[NINES, "must_play"])
    assert play(state, "0 timeout").top == Card("green", "9")


@pytest.mark.parametrize(
    ("hooks", "says"),
    [
        ({"uno_forbids": lambda: "No."}, "forbids every move of seat 0"),
        ({"uno_forbids": lambda: True}, "the reason as a sentence"),
        ({"uno_teams": lambda: [[0, 1], [1, 2]]}, "each seat in exactly one"),
        ({"uno_teams": lambda: [[0, 1, 2]]}, "two or more"),
        ({"uno_seats": lambda: (1, 300)}, "at least 2 to at most 256"),
        ({"uno_sees_hand": lambda: "yes"}, "True or False"),
        ({"uno_card_answer": lambda: []}, "an Answer"),
        ({"uno_extra_moves": lambda seat: [Offer(uno.Catch(seat, 9))]}, "a list of Offer"),
    ],
)
def test_a_wrong_answer_names_the_plugin(hooks, says):
    with pytest.raises(uno.PluginError, match=f"'mine'.*{says}"):
        uno.observe(position(HANDS, "red 6", house_rules=[plugin(**hooks)]), 0)


def test_uneven_teams_of_ones_own():
    lone_wolf = plugin(uno_teams=lambda count: [[0], range(1, count)])
    state = play(position(HANDS, "green 6", to_act=2, house_rules=[lone_wolf]), "2 g1")
    assert state.scores == (0, 60, 60)
    assert play(state, "join Late").teams == ((0,), (1, 2, 3))
    check_variant(house_rules=[lone_wolf], games=3)


@attrs.frozen
class AnyGreen(ChoosePlay):
    phase = "hand_over"

    def choices(self, state, seat):
        return [card for card in state.hands[seat] if card.color == "green"]


def test_a_prompt_whose_answers_are_plays():
    state = play(position(HANDS, "red 6", house_rules=[on_red_one(AnyGreen())]), "0 r1")
    assert listed(state) == ["play green 9 uno", "play green 9", "pass"]
    assert refusal(state, "0 wild red") == "invalid_choice"
    assert play(state, "0 g9").color == "green"
    assert waiting(play(state, "0 pass")) == (1, "play")


@attrs.frozen
class Gamble(uno.Move):
    pass


@attrs.frozen
class Lose(Effect):
    seat: int
    count: int

    def apply(self, table):
        if self.count > 0:
            table.take(self.seat, self.count)
        else:
            table.move(table.hands[self.seat], self.seat, "discard", "shed")


def gambling(count):
    return plugin("gambling", uno_extra_moves=lambda seat: [Offer(Gamble(seat), [Lose(seat, count)])])


def test_no_meaning_is_read_into_the_name_of_a_phase():
    state = play(position(HANDS, "red 6", house_rules=[on_red_one(AnyGreen()), gambling(1)]), "0 r1")
    assert state.phase == "hand_over"
    assert listed(state, 1) == ["gamble"]


def test_a_costly_optional_move_raises_no_false_alarm():
    check_variant("classic", house_rules=[gambling(5)], games=2, steps=30)


def test_nobody_loses_a_turn_because_a_bystander_goes_out():
    state = play(position(HANDS, "red 6", house_rules=["play_on", gambling(0)]), "1 gamble")
    assert state.places == (1,)
    assert waiting(state) == (0, "play")


def test_a_simulation_counts_wins_by_team():
    result = simulate([heuristic_bot, random_bot] * 2, 40, house_rules=["teams"], single_round=True, seed=1)
    assert result.teams == ((0, 2), (1, 3))
    assert result.team_wins == result.wins[:2]
    assert sum(result.team_wins) == 40


def test_a_simulation_gives_mean_places():
    result = simulate([heuristic_bot, random_bot, random_bot], 60, house_rules=["play_on"], single_round=True, seed=1)
    assert sum(result.mean_places) == pytest.approx(1 + 2 + 3)
    assert result.mean_places[0] < min(result.mean_places[1:])


@pytest.mark.parametrize(("rule", "rewards"), [("teams", [-1, -1, 1, 1]), ("play_on", [-1, -1 / 3, 1 / 3, 1])])
@pytest.mark.extras
def test_rewards_follow_teams_and_places(rule, rewards):
    from uno_rules.pettingzoo import env

    game = env(4, house_rules=[rule])
    game.reset(seed=1)
    while not game.unwrapped.game.is_over:
        game.step(min(game.unwrapped.moves(game.agent_selection)))
    assert sorted(game.rewards.values()) == pytest.approx(rewards)
    assert game.rewards[f"player_{game.unwrapped.game.round_winner}"] == 1
