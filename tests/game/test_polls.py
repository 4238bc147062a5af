"""Several seats at once: in the engine, in views and saves, for bots, and in rooms and chats."""

import random

import attrs
import pytest
from support import listed, on_red_one, play, plugin, refusal, sizes, told, waiting

import uno_rules as uno
from uno_rules import bots, testing
from uno_rules.effects import Effect, Poll, Race
from uno_rules.hosting import Chat, Pace, Room

HANDS = ["red 1, red 2, red 3", "blue 1, blue 2, blue 3", "green 1, green 2", "yellow 1, yellow 2"]


@attrs.frozen
class Blame(Poll):
    def choices(self, state, seat):
        return state.opponents(seat)

    def close(self, table, choices):
        for target in choices.values():
            table.take(target, 1)


@attrs.frozen
class SecretBlame(Blame):
    secret: int


@attrs.frozen
class AskInSecret(Effect):
    def apply(self, table):
        table.then(SecretBlame(table.roll(1000, 9999)))


@attrs.frozen
class Grab(Race):
    def choices(self, state, seat):
        return ["mine"]

    def close(self, table, choices):
        for seat in choices:
            table.give_turn(seat)


VOTE, RACE = on_red_one(Blame(), name="vote"), on_red_one(Grab(), name="race")
SECRET = on_red_one(AskInSecret(), name="secret")


def before(rule):
    return testing.position(HANDS, "red 5", variant="classic", house_rules=[rule])


def asked(rule=VOTE):
    return play(before(rule), "0 red 1")


def test_seats_answer_in_any_order_and_the_decision_moves_with_the_seat_to_act():
    state = asked()
    later = play(state, "2 choose 0")
    assert (later.awaited, later.decision) == ((0, 1, 3), state.decision)
    assert refusal(later, uno.Choose(2, 1)) == "not_your_turn"
    later = play(later, "0 choose 1")
    assert (later.awaited, later.decision) == ((1, 3), state.decision + 1)
    done = play(later, "3 choose 0", "1 choose 0")
    assert (sizes(done), done.awaited, done.phase) == ((5, 4, 2, 2), (1,), "play")


def test_the_order_of_the_answers_changes_no_card():
    lines = ["0 choose 1", "1 choose 2", "2 choose 3", "3 choose 0"]
    assert play(asked(), *lines).hands == play(asked(), *reversed(lines)).hands


@pytest.mark.parametrize("rule", [VOTE, SECRET])
@pytest.mark.parametrize("viewer", [None, 0, 1, 3])
def test_a_view_shows_who_has_answered_and_never_what(rule, viewer):
    one, other = (uno.observe(play(asked(rule), f"2 choose {seat}"), viewer) for seat in (0, 1))
    assert one == other
    assert one.awaited == uno.from_data(uno.to_data(one), uno.View, plugins=[rule]).awaited == (0, 1, 3)
    assert "SecretBlame" not in uno.dumps(one)


def test_a_leaver_is_not_awaited_and_answers_by_or_about_them_dont_count():
    state = play(asked(), "3 choose 0", "0 choose 3", "3 leave", "2 leave")
    assert state.awaited == (1,)
    assert sizes(play(state, "1 choose 0")) == (3, 3, 0, 0)


def test_a_timeout_picks_the_next_player_for_any_awaited_seat():
    state = play(asked(), *[f"{seat} timeout" for seat in (3, 2, 1, 0)])
    assert sizes(state) == (3, 4, 3, 3)


def test_the_first_choice_settles_a_race_and_a_timeout_passes():
    state = asked(RACE)
    assert listed(state, 2) == ["pass", "choose mine"]
    assert waiting(play(state, "0 timeout", "3 mine")) == (3, "play")
    assert waiting(play(state, "3 pass", "2 pass", "1 pass", "0 pass")) == (1, "play")


def test_bots_join_in_a_race():
    view, rng = uno.observe(asked(RACE), 2), random.Random(1)
    assert bots.react(view, rng) == bots.random_bot(view, rng) == uno.Choose(2, "mine")
    assert bots.react(view, rng, alertness=0) is None


def test_a_guessed_state_guesses_the_others_answers():
    view = uno.observe(play(asked(), "1 choose 0", "2 choose 0", "3 choose 0"), 0)
    results = {sizes(play(bots.sample_state(view, random.Random(n)), "0 choose 1")) for n in range(9)}
    assert len(results) > 1
    assert {sum(result) for result in results} == {13}


@pytest.mark.parametrize("rule", [VOTE, RACE])
def test_the_invariants_hold(rule):
    testing.check_variant("classic", house_rules=[rule], games=2, steps=150)


@pytest.mark.parametrize("damage", [{"awaited": [1]}, {"awaited": [0, 0]}, {"asked": [0, 9]}, {"awaited": []}])
def test_a_damaged_poll_is_refused(damage):
    data = uno.to_data(asked())
    data["pending"] |= damage
    with pytest.raises(uno.LoadError, match="impossible"):
        uno.from_data(data, uno.State, plugins=[VOTE])


def test_a_poll_without_close_names_the_cure():
    with pytest.raises(uno.PluginError, match=r"close\(self, table, choices\)"):
        uno.make_rules("classic", house_rules=[on_red_one(Poll())])


def in_a_room(rule, users):
    room = Room(pace=Pace(turn=60, bot=1), seed=1).adopt(before(rule), users, now=0)
    return room.play("ann", uno.Play(0, uno.Card("red", "1")), now=10)


def test_a_room_has_one_clock_and_tokens_outlive_the_others_answers():
    room = in_a_room(VOTE, ["ann", None, "cy", None])
    token = room.token(uno.Choose(2, 0))
    room = room.tick(11)
    assert room.state.awaited == (0, 2)
    room = room.play("ann", uno.Choose(0, 1), now=50)
    assert room.deadline == 70
    assert room.press("cy", token, now=60).state.phase == "play"


def test_everyone_who_is_late_for_a_poll_times_out_at_its_one_deadline():
    room = in_a_room(VOTE, ["ann", "bob", "cy", "di"])
    for _ in range(4):
        assert room.due == 70
        room = room.tick(70)
    assert room.state.phase == "play"


def test_a_person_has_time_to_win_a_race_against_bots():
    room = in_a_room(RACE, ["ann", None, None, None])
    assert room.due == 10 + 2 * room.pace.window


def test_a_chat_takes_a_secret_answer_only_in_private():
    chat = Chat(in_a_room(VOTE, ["ann", "bob", "cy", "di"]))
    refused = chat.hear("cy", "Player 3", "choose 0", now=11)
    assert (refused.room.state.awaited, refused.messages[-1].to) == ((0, 1, 2, 3), "cy")
    assert chat.hear("cy", "Player 3", "choose 0", now=11, private=True).room.state.awaited == (0, 1, 3)
    racing = Chat(in_a_room(RACE, ["ann", "bob", "cy", "di"]))
    assert racing.hear("cy", "Player 3", "mine", now=11).room.state.phase == "play"


def test_seats_from_follows_the_direction_and_passes_over_those_who_are_out():
    state = play(testing.position(HANDS, "red 5", variant="classic", direction=-1), "2 leave")
    assert (state.seats_from(2), state.seats_from(3)) == ((1, 0, 3), (3, 1, 0))


def test_an_empty_hand_can_sit_out_and_come_back_before_it_goes_out():
    def turn_ending(table):
        if table.turn == 0 and not table.hands[0]:
            table.sit_out(0)
        elif table.turn == 1:
            table.bring_back(0)
            table.take(0, 1)
            table.expect_uno(0)

    rule = plugin(uno_turn_ending=turn_ending)
    state = play(testing.position(["red 1", *HANDS[1:]], "red 5", variant="classic", house_rules=[rule]), "0 red 1")
    assert (state.in_play, state.round_winner) == ((1, 2, 3), None)
    assert "sits out" in told(state)[-1]
    state = play(state, "1 blue 1")
    assert (state.in_play, state.catchable) == ((0, 1, 2, 3), (0,))


def test_a_call_can_be_excused():
    rule = plugin(uno_turn_ending=lambda table: table.excuse_uno(table.turn))
    state = testing.position(["red 1, red 2", "blue 1"], "red 5", variant="classic", house_rules=[rule])
    assert play(state, "0 red 1").catchable == ()
