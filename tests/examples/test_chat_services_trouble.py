"""Both bots through their client libraries, on a clock of the test's own, when the service is difficult."""

import asyncio
import re

import discord
import pytest
from chat_mocks import ANN, BOB, NAMES, Discord, Telegram, until

import uno_rules as uno
from uno_rules.hosting import Chat, Pace, Room, Settings

pytestmark = [
    pytest.mark.extras,
    pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:discord"),
]
both = pytest.mark.parametrize("kind", [Telegram, Discord])


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a story against a service. In its game it is Ann's turn, and one timeout costs a seat."""

    def run(kind, story, *, has_game=True, before=None):
        service = kind(tmp_path)
        service.throttles = 0
        if has_game:
            hands = ["red 5, blue 1, blue 2", "red 1, green 2, green 3"]
            state = uno.scenario(hands, "red 3", variant="classic", players=["Ann", "Bob"], seed=1)
            service.store(Room(pace=Pace(turn=90, strikes=1)).adopt(state, [ANN, BOB], now=0))

        async def main():
            async with service.serving(monkeypatch):
                if before:
                    await before(service)
                await service.ready()
                await story(service)

        asyncio.run(main())

    return run


def move(service, user, text):
    return service.type(user, text) if isinstance(service, Telegram) else service.type(user, "/move", move=text)


async def has_a_whole_turn(service, tick):
    await service.wait(80)
    assert service.room.state.tick == tick
    assert [member.stand_in for member in service.room.members] == [None, None]
    await service.wait(11)
    await until(lambda: service.room.state.tick > tick)


@pytest.mark.parametrize(("kind", "path"), [(Telegram, "sendMessage"), (Discord, "channels")])
def test_a_move_is_told_after_an_outage_and_the_next_turn_starts_then(run, kind, path):
    async def story(service):
        service.is_away = path
        await move(service, ANN, "red 5")
        await until(lambda: service.failures > 6)  # more than discord.py tries by itself
        await service.wait(600)
        service.is_away = False
        await until(service.public)
        await has_a_whole_turn(service, tick=1)
        assert sum("Ann plays red 5" in sent.text for sent in service.public()) == 1

    run(kind, story)


@both
def test_no_clock_runs_while_nobody_can_be_heard(run, kind):
    async def story(service):
        service.is_away = True
        if kind is Discord:
            await service.socket.close(code=4000)
        await until(lambda: service.failures)
        await service.wait(600)
        service.is_away = service.is_ready = False
        await service.ready()
        await has_a_whole_turn(service, tick=0)

    run(kind, story)


@pytest.mark.parametrize(("kind", "path"), [(Telegram, True), (Discord, True), (Discord, "gateway")])
def test_the_bot_waits_for_a_service_that_is_away_at_the_start(run, kind, path, caplog):
    async def away(service):
        service.is_away = path
        await until(lambda: caplog.text.count("Waiting for") >= 2)
        await service.wait(600)
        service.is_away = False

    run(kind, lambda service: has_a_whole_turn(service, tick=0), before=away)
    assert "1:test" not in caplog.text


@both
def test_every_command_is_registered_and_stop_and_seat_work(run, kind):
    async def story(service):
        (told,) = Chat().hear(1, "Ann", "/help", now=0).messages
        assert {*re.findall(r" /(\w+)", told.text), "stop", "seat"} == service.commands - {"move"}
        await service.answer(service.type(ANN, "/stop"), None, "wants to stop")
        await service.answer(service.type(BOB, "/stop"), None, "is stopped")
        await (service.type(ANN, "/seat 2") if kind is Telegram else service.type(ANN, "/seat", number=2))
        await until(lambda: service.room.lobby(now=0)["next_seats"][1] == "Ann")

    run(kind, story)


@pytest.mark.parametrize("announce", [True, False])
def test_a_game_moves_with_its_group(run, announce):
    async def story(service):
        hand = await service.answer(service.type(ANN, "/hand"), ANN)
        service.migrate(announce=announce)
        await service.answer(service.press(ANN, hand.buttons["red 5"]), None, "Ann plays red 5")
        await service.answer(service.type(BOB, "red 1"), None, "plays red 1")
        assert len([*service.folder.iterdir()]) == 1

    run(Telegram, story)


def test_a_migration_while_the_bot_is_down_is_followed_and_old_moves_are_not(run):
    async def while_down(service):
        await service.type(ANN, "red 5")
        service.migrate(announce=True)

    async def story(service):
        assert service.room.state.tick == 0

    run(Telegram, story, before=while_down)


def test_each_topic_has_its_own_table_and_a_chain_of_replies_has_none(run):
    async def story(service):
        for user, topic in [(ANN, 7), (BOB, 8)]:
            said = service.type(user, "/join", message_thread_id=topic, is_topic_message=True)
            told = await service.answer(said, None, "Players")
            assert (told.topic, "Ann" in told.text) == (topic, user == ANN)
        assert (await service.answer(service.press(ANN, told.buttons["Join"]), None, "Ann")).topic == 8
        assert (await service.answer(service.type(BOB, "/join", message_thread_id=7), None)).topic is None

    run(Telegram, story, has_game=False)


def test_past_twenty_messages_a_minute_lines_are_joined_and_a_turn_starts_when_shown(run):
    async def story(service):
        service.per_minute = 20
        for _ in range(20):
            await service.answer(service.type(ANN, "/score"), None)
        await service.type(ANN, "red 5")
        await service.type(BOB, "red 1")
        await until(lambda: service.failures)
        await service.wait(59)
        assert len(service.public()) == 20
        await service.wait(1)
        await until(lambda: len(service.public()) > 20)
        assert re.search("plays red 5.*plays red 1", service.public()[20].text, re.DOTALL)
        await has_a_whole_turn(service, service.room.state.tick)

    run(Telegram, story)


def test_a_newcomer_reads_a_refusal_in_the_group_but_no_hand_goes_there(run):
    async def story(service):
        service.blocked.add(ANN)
        await service.answer(service.type(ANN, "/start"), None, "Ann: Type /join first.")
        for user, said in [(BOB, "/join"), (ANN, "/join"), (ANN, "/start")]:
            await service.type(user, said)
        await service.answer(service.type(ANN, "/hand"), None, "t.me/uno_bot")
        await service.wait(0)
        assert not any("Your hand" in sent.text for sent in service.public())

    run(Telegram, story, has_game=False)


def test_what_a_waiting_member_is_shown_of_a_game_stays_private(run):
    async def story(service):
        service.blocked.add(BOB)
        await service.answer(service.type(BOB, "/hand"), None, "t.me/uno_bot")
        assert len(service.public()) == 1

    async def bob_waits(service):
        room = Room(Settings("team_play")).join(ANN, "Ann", now=0)
        room = room.start(now=0).join(BOB, NAMES[BOB], now=0)
        assert room.seat_of(BOB) is None
        service.store(room)

    run(Telegram, story, before=bob_waits)


def test_a_game_waits_while_its_group_refuses_messages(run):
    async def story(service):
        service.blocked.add(service.group)
        await service.type(ANN, "red 5")
        await until(lambda: service.refusals)
        await service.wait(600)
        service.blocked.clear()
        await service.answer(service.type(ANN, "/score"), None)
        await has_a_whole_turn(service, tick=1)

    run(Telegram, story)


def test_presses_count_in_the_order_in_which_they_came(run):
    async def story(service):
        lobby = await service.answer(service.type(ANN, "/help"), None)
        slow = service.slow_to_acknowledge[ANN] = asyncio.Event()
        for user in (ANN, BOB):
            await service.press(user, lobby.buttons["Join"])
        await until(lambda: len(service.room.members) == 2)
        slow.set()
        assert [member.user for member in service.room.members] == [ANN, BOB]

    run(Discord, story, has_game=False)


def test_a_403_is_explained_and_the_game_waits(run):
    async def story(service):
        service.is_forbidden = True
        await service.answer(move(service, ANN, "red 5"), ANN, "View Channel and Send Messages")
        await service.wait(600)
        service.is_forbidden = False
        await service.answer(service.type(ANN, "/score"), None)
        await has_a_whole_turn(service, tick=1)

    run(Discord, story)


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ({"owners": {"1": str(ANN)}}, "added to"),
        ({"permissions": discord.Permissions(view_channel=True)}, "Send Messages"),
    ],
)
def test_a_command_where_the_bot_cant_post_says_what_is_missing(run, lack, words):
    async def story(service):
        vars(service).update(lack)
        await service.type(ANN, "/join")
        await until(lambda: service.answered)
        assert words in service.echo
        assert not service.room.members

    run(Discord, story, has_game=False)
