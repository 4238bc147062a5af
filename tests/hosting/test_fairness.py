"""A room is fair to people: in its deals, its pauses, its warnings and its wins."""

import pytest
from support import at

import uno_rules as uno
from uno_rules.hosting import Chat, Pace, Room, Settings
from uno_rules.testing import position


def seated(state, *users, **pace):
    return Room(pace=Pace(**pace), seed=1).adopt(state, users, now=0)


def typed(room, user, text, now=0):
    return room.play(user, uno.parse_action(room.state, room.seat_of(user), text), now=now)


def private(chat, user):
    return [message for message in chat.messages if message.to == user]


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(("seed", "deals"), [(None, 2), (1, 1)])
def test_tables_from_one_room_are_dealt_alike_only_with_a_seed(seed, deals, stored):
    template = Room(Settings("classic"), seed=seed).join(1, "Ann", now=0)
    template = uno.loads(uno.dumps(template), Room) if stored else template
    assert len({template.start(now=0).state.draw_pile for _ in range(2)}) == deals
    state = uno.new_game(2, seed=1)
    assert len({template.adopt(state, [1, None], now=0).token(uno.Draw(0)) for _ in range(2)}) == deals


def test_a_stored_game_without_a_seed_goes_on_as_it_would_have():
    rooms = [room := Room(pace=Pace(strikes=0)).join(1, "Ann", now=0).start(now=0), uno.loads(uno.dumps(room), Room)]
    for _ in range(20):
        rooms = [room.tick(room.due or 0) for room in rooms]
    assert rooms[0] == rooms[1]


def test_a_clock_that_steps_back_stalls_nobody_and_costs_nobody_time():
    room = Room(seed=1).adopt(at("red 1, red 2, red 4", "blue 1, blue 2"), ["ann", None], now=10**6)
    assert room.tick(5).deadline == room.join("ann", "Ann", now=5).deadline == 65
    bots_turn = typed(room, "ann", "red 1", now=10**6)
    assert bots_turn.tick(5).due == 6.5
    assert bots_turn.tick(5).tick(6.5).steps


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (at("red 7, red 1, red 2", "blue 1", house_rules=["seven_zero"]), ["red 7"]),
        (at("red 0, red 1, red 2", "blue 1, blue 2", "green 1", house_rules=["seven_zero"]), ["red 0"]),
        (at("red 7, red 1", "blue 1", "green 1, green 2", variant="no_mercy"), ["red 7", "Bob"]),
    ],
)
def test_whoever_is_handed_a_last_card_is_told_and_has_time_to_say_uno(state, moves):
    chat = Chat(seated(state, "ann", *[None] * (len(state.players) - 1), alertness=1))
    for text in moves:
        chat = chat.hear("ann", "Ann", text, now=10)
    (message,) = private(chat, "ann")
    assert "Say UNO" in message.text
    assert chat.due == 16
    (button,) = [button for button in message.buttons if button.label == "UNO!"]
    assert 0 not in chat.press("ann", "Ann", button.token, now=15).room.state.catchable


def test_a_bots_seven_hands_a_person_a_last_card_too():
    room = seated(at("red 1, red 2, red 4", "red 7, blue 1", variant="no_mercy", to_act=1), "ann", None)
    room = room.tick(room.due)
    assert room.state.catchable == (0,)
    assert room.due == 1.5 + 6


@pytest.mark.parametrize("hand", ["red 1, red 1, blue 5", "red 1, red 2, blue 5"])
def test_bots_leave_the_whole_window_for_a_jump_whoever_holds_the_twin(hand):
    others = ("blue 1, blue 2", "green 1, green 2")
    assert typed(seated(at(hand, *others, house_rules=["jump_in"]), "ann", None, None), "ann", "red 1").due == 3
    assert typed(seated(at(hand, *others), "ann", None, None), "ann", "red 1").due == 1.5


def test_bots_wait_twice_the_window_in_a_race():
    state = position(
        ["red spin_1, red 2, red 4", "blue 1, blue 2"], "red 3", variant="spin", options={"wheel": "uno_spin"}
    )
    assert seated(state, "ann", None).play("ann", uno.Play(0, uno.Card("red", "spin_1")), now=0).due == 6


def heard_while_timing_out(**pace):
    """What Ann is told of her timeouts, until she no longer plays her seat herself."""
    chat, heard = Chat(seated(uno.new_game(3, "classic", seed=3), "ann", "bob", "cy", **pace)), []
    while (first := chat.room.members[0]).user == "ann" and not first.stand_in:
        chat = chat.tick(chat.due)
        heard += [line for m in private(chat, "ann") for line in m.text.splitlines() if "out of time" in line]
    return heard


def test_whoever_times_out_in_a_chat_is_told_what_it_will_cost():
    assert heard_while_timing_out() == [
        "You ran out of time. After 2 more timeouts in a row, you lose your seat.",
        "You ran out of time. After 1 more timeout in a row, you lose your seat.",
        "You ran out of time too often, and lost your seat. To come back, type /join.",
    ]


def test_whoever_will_get_a_stand_in_is_not_told_that_they_lose_their_seat():
    assert heard_while_timing_out(stand_in="easy") == [
        "You ran out of time. After 2 more timeouts in a row, a bot plays for you.",
        "You ran out of time. After 1 more timeout in a row, a bot plays for you.",
        "You ran out of time too often, so a bot plays for you. To come back, type /join.",
    ]


def with_everyone_away():
    chat = Chat(seated(uno.new_game(2, "classic", seed=3), "ann", "bob", strikes=1, stand_in="easy"))
    while chat.due is not None:
        chat = chat.tick(now := chat.due)
    return chat, now


@pytest.mark.parametrize(("text", "stand_in"), [("good night all", "easy"), ("/score", "easy"), ("/join", None)])
def test_a_seat_is_not_taken_back_from_its_stand_in_by_just_any_message(text, stand_in):
    chat, now = with_everyone_away()
    chat = chat.hear("ann", "Ann", text, now=now)
    assert [member.stand_in for member in chat.room.members] == [stand_in, "easy"]
    assert (chat.due is None) == bool(stand_in)


def test_somebody_who_is_away_can_still_stop_their_game():
    chat, now = with_everyone_away()
    assert chat.hear("ann", "Ann", "/stop", now=now).room.state is None


def crowded():
    room = Room(Settings("classic", rounds=1), seed=1).join("ann", "Ann", now=0)
    for _ in range(9):
        room = room.add_bot()
    return Chat(room).hear("ann", "Ann", "/join", now=0)


def test_the_last_bot_gives_way_to_a_person():
    members = crowded().hear("bob", "Bob", "/join", now=0).room.members
    assert [member.name for member in members] == ["Ann", *(f"Bot {n}" for n in range(1, 9)), "Bob"]


def test_whoever_joins_a_full_game_of_bots_gets_the_seat_of_the_one_who_walked_away():
    chat = crowded().hear("ann", "Ann", "/start", now=0).hear("bob", "Bob", "/join", now=0)
    assert chat.room.seat_of("bob") is None
    while chat.due is not None and chat.room.seat_of("bob") is None:
        chat = chat.tick(chat.due)
    assert chat.room.view("bob").hand


def test_a_lobby_that_is_left_alone_empties_even_across_a_restart():
    chat = uno.loads(uno.dumps(crowded()), Chat).hear("eve", "Eve", "hello", now=1000)
    assert len(chat.tick(1700).room.members) == 10
    assert [member.name for member in chat.hear("bob", "Bob", "/join", now=1900).room.members] == ["Bob"]
    assert len(chat.hear("ann", "Ann", "/join", now=1000).tick(1900).room.members) == 10


def test_a_leaver_keeps_their_wins_through_later_games():
    room = typed(seated(at("red 1", "blue 1", rounds=1), "ann", "bob"), "ann", "red 1").leave("ann", now=0)
    for later in (room.start(now=0), room.adopt(at("red 1", "blue 1"), ["cy", "bob"], now=0)):
        back = uno.loads(uno.dumps(later), Room).join("ann", "Ann", now=0)
        assert {member.user: member.wins for member in back.members}["ann"] == 1
