"""Rooms: people, clocks and tokens."""

import random
import re

import attrs
import pytest
from support import plugin, python

import uno_rules as uno
from uno_rules import events
from uno_rules.bots import heuristic_bot
from uno_rules.effects import Offer
from uno_rules.hosting import Pace, Room, Settings

NAMES = ["Ann", "Bob", "Cy", "Dee"]


def seated(hands, users, top="red 5", pace=None, **setup):
    state = uno.scenario(hands, top, variant="classic", players=NAMES[: len(hands)], seed=1, **setup)
    return Room(Settings(state.rules), pace=pace or Pace(), seed=1).adopt(state, users, now=0)


def typed(room, user, text, now=0):
    return room.play(user, uno.parse_action(room.state, room.seat_of(user), text), now=now)


def code_of(call, *arguments, **keywords):
    with pytest.raises(uno.IllegalActionError) as caught:
        call(*arguments, **keywords)
    return caught.value.code


def users(room):
    return [member.user for member in room.members]


def to_the_end(room):
    while not room.state.is_over:
        user = next(member.user for member in room.members if member.seat == room.state.to_act)
        if user is None:
            room = room.tick(room.due)
        else:
            room = room.play(user, heuristic_bot(room.view(user), random.Random(0)), now=0)
    return room


def test_importing_the_library_does_not_load_the_rooms():
    assert python("-c", "import sys, uno_rules; print('uno_rules.hosting' in sys.modules)") == "False\n"


def test_a_seed_fixes_every_deal_and_bot_and_each_game_has_its_own_deal():
    def played(seed):
        return to_the_end(Room(Settings(rounds=1), seed=seed).join(1, "Ann", now=0).start(now=0))

    assert played(1) == played(1)
    assert played(1) != played(2)
    first = Room(Settings(rounds=1), seed=1).join(1, "Ann", now=0).start(now=0)
    assert to_the_end(first).start(now=0).state.hands != first.state.hands
    assert Room().join(1, "Ann", now=0).start(now=0).state != Room().join(1, "Ann", now=0).start(now=0).state


@pytest.mark.parametrize(
    ("nickname", "name"),
    [
        ("  Zoë \t\n K ", "Zoë K"),
        ("ANN", "ANN (2)"),
        ("\u200b", "?"),
        ("a\u202eb\ud800", "ab"),
        ("👩\u200d💻", "👩\u200d💻"),
        ("x" * 10**6, "x" * 40),
    ],
    ids=range(6),
)
def test_a_nickname_becomes_a_name(nickname, name):
    room = Room().join(1, "Ann", now=0).join("1", nickname, now=0)
    assert room.start(now=0).state.players == ("Ann", name)
    assert users(room) == [1, "1"]


def test_a_leaver_keeps_name_seat_and_wins_and_comes_back_with_the_next_round():
    room = seated(["red 1", 3, 3], ["a", "b", "c"]).leave("b", now=0).join("e", "Bob", now=0).join("b", "Bob", now=0)
    assert room.state.players == ("Ann", "Bob", "Cy", "Bob (2)")
    assert room.state.left == (1,)
    room = typed(room, "a", "red 1")
    assert room.steps[-1].events == (events.PlayerJoined(1),)


def test_where_low_scores_win_leaving_and_coming_back_gains_nothing():
    room = seated(["red 1", 3, 3], ["a", "b", "c"], house_rules=["low_score"])
    room = typed(room.leave("b", now=0), "a", "red 1").join("b", "Bob", now=0).join("e", "Eve", now=0)
    assert room.state.left == (1,)
    assert room.seat_of("e") is None


def test_fillers_count_towards_no_limit_and_those_that_are_still_needed_stay():
    room = Room(Settings(house_rules=["teams"], rounds=1), seed=1).join("a", "Ann", now=0).start(now=0)
    room = to_the_end(room.join("b", "Bob", now=0))
    assert [member.name for member in room.start(now=0).members] == ["Ann", "Bot 1", "Bot 2", "Bob"]
    room = room.add_bot().add_bot()
    assert code_of(room.add_bot) == "table_full"
    assert code_of(room.join, "c", "Cy", now=0) == "table_full"
    assert len(room.start(now=0).members) == 4


def test_a_game_without_a_person_is_dropped_even_if_one_waits():
    room = Room(Settings(house_rules=["teams"])).join("a", "Ann", now=0).start(now=0).join("b", "Bob", now=0)
    room = room.leave("a", now=0)
    assert room.state is None
    assert room.due is None
    assert [member.seat for member in room.members] == [None] * 4


def test_the_bots_timing_tells_nothing_of_their_hands():
    rooms = [
        typed(
            seated(["red 1, red 2, red 3", 5, held], ["a", "b", None], house_rules=["jump_in"], pace=Pace(alertness=1)),
            "a",
            "red 1",
        )
        for held in ("red 1, blue 4, blue 5", "blue 3, blue 4, blue 5")
    ]
    assert [room.due for room in rooms] == [3, 3]
    jumped, looked = (room.tick(3) for room in rooms)
    assert jumped.state.events[0] == events.JumpedIn(2)
    assert looked.steps == ()
    assert looked.due == 60


def test_only_a_new_decision_gives_time_or_delays_a_bot():
    room = typed(seated(["red 1, red 2", 5, 5], ["a", "b", None]), "a", "red 1", now=10)
    assert (room.due, room.deadline) == (13, 70)
    room = typed(room, "a", "uno", now=12).join("b", "Rob", now=12).join("e", "Eve", now=12)
    assert (room.due, room.deadline) == (13, 70)
    assert typed(room, "b", "draw", now=12).deadline == 72


def test_a_tick_at_the_deadline_times_out_although_the_bots_have_yet_to_look_up():
    room = seated([5, 5], ["a", None], pace=Pace(strikes=1)).tick(60)
    assert [type(state.events[0]) for state in room.steps] == [events.TimedOut, events.PlayerLeft]
    assert users(room) == [None]


def test_a_restart_gives_the_whole_time_again_and_may_bring_another_pace():
    room = seated([5, 5], ["a", "b"])
    assert room.resumed(59).deadline == 119
    assert room.resumed(59, pace=Pace(turn=10)).deadline == 69


def test_a_late_catch_costs_nothing_by_button_or_typed_even_after_a_restart():
    room = typed(seated(["red 1, red 2", 5, 5], ["a", "b", "c"], house_rules=["strict_uno"]), "a", "red 1")
    catch = uno.Catch(2, 0)
    token = room.token(catch)
    room = typed(room, "a", "uno", now=1)
    assert code_of(room.press, "c", token, now=30) == "stale"
    assert code_of(room.play, "c", catch, now=3) == "stale"
    assert code_of(uno.loads(uno.dumps(room), Room).resumed(500).play, "c", catch, now=501) == "stale"
    assert len(room.play("c", catch, now=4).view("c").hand) == 7


@attrs.frozen
class Knock(uno.Move):
    pass


def test_a_move_that_can_be_repeated_gets_a_new_token_each_time():
    knocking = plugin(uno_extra_moves=lambda seat: [Offer(Knock(seat))])
    room = seated([5, 5], ["a", "b"], house_rules=[knocking])
    first, draw = room.token(Knock(1)), room.token(uno.Draw(0))
    room = room.press("b", first, now=0)
    assert code_of(room.press, "b", first, now=0) == "stale"
    room = room.press("b", room.token(Knock(1)), now=0)
    assert room.press("a", draw, now=0).state.phase == "drawn"
    assert re.fullmatch("[0-9a-f]{16}", first)


def test_the_same_deal_in_another_room_has_other_tokens():
    state = uno.new_game(2, seed=1)
    tokens = {Room().adopt(state, [1, 2], now=0).token(uno.Draw(0)) for _ in range(2)}
    assert len(tokens) == 2


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Room("classic"), "settings must be a Settings"),
        (lambda: Room().join(None, "Ann", now=0), "an int or a str"),
        (lambda: Room().join(True, "Ann", now=0), "an int or a str"),
        (lambda: Room().join("x" * 201, "Ann", now=0), "at most 200"),
        (lambda: Room().join(1, None, now=0), "name must be text"),
        (lambda: Room().tick(float("nan")), "now must be"),
        (lambda: Room().add_bot("grandmaster"), "no level"),
        (lambda: Room().adopt(uno.new_game(2), [1, 1], now=0), "nobody twice"),
        (lambda: Pace(turn=-1), "turn must be"),
        (lambda: Pace(alertness=2), "alertness"),
    ],
)
def test_a_hosts_mistake_is_a_setup_error(call, says):
    with pytest.raises(uno.SetupError, match=says):
        call()


def test_a_room_shows_no_secret_in_a_log():
    room = seated(["wild_draw_four, blue 7", 5], ["a", None])
    assert "Ann" in repr(room)
    assert "wild" not in repr(room)
    assert uno.to_data(room)["secret"] not in repr(room)
