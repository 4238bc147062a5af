"""What a service needs around a game: results, stand-ins, seats, stopping, and bots that it thinks for."""

import json
import pickle
import random

import attrs
import pytest
from babel.messages import Catalog, mofile
from support import EVERY_EDITION, at, on_red_one, play, plugin, told

import uno_rules as uno
from uno_rules import svg
from uno_rules.effects import Discard, Effect, Offer
from uno_rules.hosting import Chat, Pace, Room, Settings
from uno_rules.testing import position


def lobby(*users, settings=None, **pace):
    room = Room(settings or Settings("classic"), pace=Pace(**pace), seed=1)
    for user in users:
        room = room.join(user, user.title(), now=0)
    return room


def seated(state, *users, **pace):
    return lobby(**pace).adopt(state, users, now=0)


def said(chat, *lines, now=0):
    for line in lines:
        user, text = line.split(": ")
        chat = chat.hear(user, user.title(), text, now=now)
    return chat


def group(chat):
    return "\n".join(message.text for message in chat.messages if message.to is None)


def lines_of(room):
    return [(p.user, p.place, p.score, p.has_won, p.has_quit) for p in uno.loads(uno.dumps(room), Room).result]


def test_partners_share_a_place_and_a_partner_who_quit_is_last():
    state = at("red 1", "blue 2", "blue 4", "blue 5", house_rules=["teams"], rounds=1)
    room = seated(state, "ann", "bob", 2**70, None)
    won = room.play("ann", uno.Play(0, uno.Card("red", "1")), now=0)
    assert lines_of(won) == [
        ("ann", 1, 7, True, False),
        (2**70, 1, 7, True, False),
        ("bob", 3, 0, False, False),
        (None, 3, 0, False, False),
    ]
    assert won.leave("bob", now=0).result == won.result
    alone = room.leave(2**70, now=0).play("ann", uno.Play(0, uno.Card("red", "1")), now=0)
    assert [line[:2] for line in lines_of(alone)] == [("ann", 1), ("bob", 2), (None, 2), (2**70, 4)]


def test_quitting_a_game_against_bots_is_last_place_even_from_the_lead():
    room = seated(at("red 1", "blue 2", "blue 4", scores=[400, 10, 0]), "ann", None, None).leave("ann", now=0)
    assert lines_of(room) == [(None, 1, 10, False, False), (None, 2, 0, False, False), ("ann", 3, 400, False, True)]


def test_a_finished_game_that_was_stored_without_a_result_gets_one():
    room = seated(at("red 1", "blue 2", rounds=1), "ann", "bob").play("ann", uno.Play(0, uno.Card("red", "1")), now=0)
    save = json.loads(uno.dumps(room)) | {"format": 2}
    del save["data"]["result"]
    assert uno.loads(json.dumps(save), Room).result == room.result


def test_whoever_is_still_away_at_the_end_leaves_with_their_stand_ins_place():
    room = seated(at("red 1", "blue 2", rounds=1), "ann", "bob").leave("ann", now=0, stand_in="normal")
    room = room.tick(room.due)
    assert lines_of(room)[0] == ("ann", 1, 2, True, False)
    assert [member.user for member in room.members] == ["bob"]


def test_a_move_takes_a_seat_back_and_coming_back_buys_no_time():
    room = seated(at("red 1, red 2, red 4", "blue 2"), "ann", "bob")
    away = room.leave("ann", now=50, stand_in="easy")
    assert away.play("ann", uno.Draw(0), now=51).members[0].stand_in is None
    assert away.join("ann", "Ann", now=51).deadline == room.deadline


@pytest.mark.parametrize(
    ("call", "refused"),
    [
        (lambda room: room.sit("eve", 1), "not_your_seat"),
        (lambda room: room.sit("bob", 0), "seat_taken"),
        *[(lambda room, seat=seat: room.sit("bob", seat), "unknown_seat") for seat in (-1, 10, "1", True, 1.0)],
        (lambda room: room.stop(now=0), "wrong_phase"),
        (lambda room: room.tick(9, move=uno.Draw(0)), "stale"),
        (lambda room: room.start(now=0).tick(9, move=uno.Deal(0)), "stale"),
        (lambda room: room.tick(9, move="draw"), uno.SetupError),
        (lambda room: room.leave("ann", now=0, stand_in="brilliant"), uno.SetupError),
        (lambda room: room.add_bot(name=3), uno.SetupError),
        (lambda room: room.lobby(now="soon"), uno.SetupError),
        (lambda room: Pace(stand_in="brilliant"), uno.SetupError),
    ],
)
def test_bad_input_is_refused_and_leaves_the_room_as_it_was(call, refused):
    room = lobby("ann", "bob").sit("ann", 0)
    saved = uno.dumps(room)
    with pytest.raises(uno.IllegalActionError if isinstance(refused, str) else refused) as caught:
        call(room)
    assert not isinstance(refused, str) or caught.value.code == refused
    assert uno.dumps(room) == saved


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        (["result", 0, "place"], 2, "out of order"),
        (["result", 0, "id"], "str:bob", "users are damaged"),
        (["people", 1, "chosen_seat"], 0, "chosen one seat"),
        (["people", 1, "chosen_seat"], -1, "out of range"),
        (["people", 1, "stand_in"], "easy", "nobody to play for"),
        (["pace", "stand_in"], "brilliant", "no level"),
    ],
)
def test_each_new_field_is_checked_on_loading(path, value, says):
    save = json.loads(uno.dumps(lobby("ann", "bob").sit("ann", 0).start(now=0).stop(now=0)))
    part = save["data"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(uno.LoadError, match=says):
        uno.loads(json.dumps(save), Room)


def test_a_seat_beyond_the_table_is_its_last_and_choices_outlast_a_game():
    room = lobby("ann", "bob", "cy").sit("ann", 7).sit("cy", 0)
    assert room.start(now=0).stop(now=0).start(now=0).state.players == ("Cy", "Bob", "Ann")
    assert room.sit("ann", None).lobby(now=0)["next_seats"] == ["Cy", "Ann", "Bob"]


def test_each_game_has_the_next_first_dealer():
    room, dealers = lobby("ann", "bob", "cy"), []
    for _ in range(4):
        dealers.append((room := room.start(now=0)).state.dealer)
        room = room.stop(now=0)
    assert dealers == [2, 0, 1, 2]


def test_a_move_for_a_position_that_has_passed_is_stale_even_if_it_is_legal_again():
    room = seated(at("red 1, red 2", "red skip, blue 2, blue 4", to_act=1), "ann", None)
    view = room.bot_view
    assert pickle.loads(pickle.dumps(room.bot))(view, random.Random(1)) in view.legal_actions
    assert room.tick(0, move=uno.Draw(1), view=view) == room
    later = room.tick(room.due, move=uno.Play(1, uno.Card("red", "skip")), view=view)
    assert later.tick(later.due, move=uno.Draw(1)).actions == (uno.Draw(1),)
    with pytest.raises(uno.IllegalActionError, match="moved on"):
        later.tick(later.due, move=uno.Draw(1), view=view)


def test_a_host_thinks_for_each_bot_of_a_poll_without_a_pause():
    state = position(
        ["red point_taken, red 1, red 2", *["blue 1, blue 2"] * 4, "blue 4, blue 5"], "red 3", variant="party"
    )
    room = seated(play(state, "0 red point taken"), "ann", *[None] * 5)
    while room.bot_view:
        assert room.due == 1.5
        room = room.tick(1.5, move=uno.Choose(room.bot_view.seat, 0))
    assert room.state.awaited == (0,)


def test_a_chats_room_has_every_action_of_the_call():
    chat = Chat(seated(at("red 1, red 2", "blue 2"), "ann", "bob")).hear("ann", "Annie", "draw", now=0)
    assert chat.room.actions == (uno.Rename(0, "Annie"), uno.Draw(0))
    assert said(chat, "bob: /score").room.actions == ()


def test_most_players_stop_a_chats_game_and_the_votes_survive_a_restart():
    chat = said(Chat(lobby("ann", "bob", "cy", "dee").start(now=0)), "ann: /stop", "eve: /stop", "bob: /stop")
    assert "It stops if 1 more player types /stop." in group(chat)
    stopped = said(uno.loads(uno.dumps(chat), Chat), "cy: /stop")
    assert "nobody wins" in group(stopped)
    assert said(stopped, "ann: /start", "cy: /stop").room.result is None


def test_anyone_stops_a_game_in_which_no_person_has_moved_for_ten_minutes():
    chat = said(Chat(seated(at("red 1, red 2", "blue 2"), "ann", "bob", strikes=0)), "ann: draw", now=50)
    while chat.due < 650:
        chat = chat.tick(chat.due)
    assert said(chat, "eve: /stop", now=649).room.result is None
    assert said(chat, "eve: /stop", now=650).room.result


def test_in_a_chat_friends_choose_seats_by_number_or_by_button():
    chat = said(Chat(lobby("ann", "bob", settings=Settings("classic", house_rules=["teams"]))), "bob: /seat")
    chat = chat.press("bob", "Bob", chat.messages[0].buttons[2].token, now=0)
    assert "Seat 1: Ann, team 1\nSeat 2: free, team 2\nSeat 3: Bob, team 1" in group(chat)
    for wrong in ("/seat 3", "/seat 99", "/seat x", "/seat -1"):
        assert [message.to for message in said(chat, f"ann: {wrong}").messages] == ["ann"]
    assert said(chat, "bob: /seat 0").room.members[1].chosen_seat is None


def test_in_a_chat_whoever_idles_out_is_told_of_their_stand_in_and_comes_back_by_writing():
    chat = Chat(seated(at("red 1, red 2", "blue 2"), "ann", None, strikes=1, stand_in="easy")).tick(60)
    assert ["a bot plays for you" in m.text for m in chat.messages if m.to == "ann"] == [True]
    assert "the game waits" in group(chat)
    assert (chat.due, said(chat, "ann: /join", now=999).due) == (None, 1000.5)


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize("variant", EVERY_EDITION)
def test_the_reader_is_never_called_by_name(variant, language):
    rules, rng = uno.make_rules(variant, rounds=2), random.Random(1)
    state = uno.new_game(["Zyx", *map(str, range(rules.player_counts[1] - 1))], rules, seed=1)
    say, lines = uno.Narrator(state.players, language, rules), []
    while not state.is_over and state.tick < 150:
        lines += [*say.events(state.events, 0), *say.memory(uno.observe(state, 0))]
        state = uno.step(state, uno.bots.random_bot(uno.observe(state, state.to_act), rng))
    assert [line for line in lines if "Zyx" in line or ("You" in line) > (language == "en")] == []


def test_you_are_told_apart_from_the_others():
    state = play(at("wild_draw_four, red 1, red 2", "blue 2"), "0 wild draw four blue", "1 challenge")
    assert [told(state, seat)[0] for seat in (0, 1, None)] == [
        "Bob challenges you, and you were bluffing.",
        "You challenge Ann, who was bluffing.",
        "Bob challenges Ann, who was bluffing.",
    ]
    assert uno.describe(uno.events.GameEnded((0, 2)), ["Ann", "Bob", "Cy"], viewer=2) == "You and Ann win the game!"


@pytest.fixture
def reskin(tmp_path):
    catalog = Catalog()
    catalog.add("Skip", "Nap", context="card")
    catalog.add("Classic UNO", "Sleepy Cards")
    catalog.add("{player} draws {cards}.", "{player} dreams of {cards}.")
    (folder := tmp_path / "en/LC_MESSAGES").mkdir(parents=True)
    with (folder / "uno_rules.mo").open("wb") as file:
        mofile.write_mo(file, catalog)
    return tmp_path


def test_one_locale_reskins_pictures_chats_and_menus(reskin):
    state = at("red skip, red 1, red 2", "blue 2")
    assert "Nap" in svg.card(state.hands[0][0], state.rules, locale=reskin)
    assert "Nap" in svg.table(uno.observe(state, 0), locale=reskin)
    assert "Sleepy Cards" in [choice.label for choice in Settings().menu(locale=reskin)[0].choices]
    chat = Chat(seated(state, "ann", "bob"), locale=reskin)
    for one in (chat, uno.loads(uno.dumps(chat), Chat).resumed(0, locale=reskin)):
        assert "Ann plays red Nap." in group(said(one, "ann: red nap"))
    assert (
        uno.Narrator(state.players, locale=reskin)
        .events(uno.step(state, uno.Draw(0)).events, 0)[0]
        .startswith("Ann dreams")
    )


@pytest.mark.parametrize(
    ("text", "is_safe"), [("blue 1", False), ("blue 1 uno", True), ("choose blue 1 && uno!", True)]
)
def test_uno_is_said_with_a_choice(text, is_safe):
    state = play(at("red 1, blue 1, blue 2", "green 1", house_rules=[on_red_one(Discard(1))]), "0 red 1")
    move = uno.parse_action(state, 0, text)
    assert (uno.step(state, move).catchable == ()) == is_safe
    assert uno.loads(uno.dumps(move), uno.Action) == move
    assert uno.parse_action(state, 0, uno.Narrator(state.players, rules=state.rules).move(move)) == move


@attrs.frozen
class Drop(uno.Move):
    uno: bool = False


@attrs.frozen
class DropACard(Effect):
    seat: int

    def apply(self, table):
        table.move(table.hands[self.seat][:1], self.seat, "discard", "shed")
        table.expect_uno(self.seat)


def test_uno_is_said_with_a_plugins_own_move():
    state = at(
        "red 1, red 2",
        "blue 1, blue 2",
        house_rules=[plugin(uno_extra_moves=lambda seat: [Offer(Drop(seat), [DropACard(seat)])])],
    )
    assert (play(state, "1 drop").catchable, play(state, "1 drop uno").catchable) == ((1,), ())
