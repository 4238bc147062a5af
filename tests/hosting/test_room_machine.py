"""A room with a crowd, a clock and restarts, as a Hypothesis state machine."""

import contextlib
import json
import re
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import cards_of

import uno_rules as uno
from uno_rules.hosting import Pace, Room, Settings

USERS = st.sampled_from([1, "1", 2**63, "d", "e", "f", "g"])
NICKNAMES = st.sampled_from(["Ann", " ann", "Bot 1", "", "Bob", "x" * 50])
TABLES = st.sampled_from(
    [
        ("pocket_pizza", []),
        ("pocket_pizza", ["teams"]),
        ("classic", ["strict_uno", "jump_in", "stacking"]),
        ("classic", ["low_score", "early_uno"]),
        ("flip", ["play_on", "seven_zero"]),
        ("no_mercy", []),
    ]
).map(lambda table: Settings(table[0], house_rules=table[1], hand_size=2, rounds=2))


class Crowd(RuleBasedStateMachine):
    @initialize(table=TABLES, seed=st.integers(0, 99))
    def open(self, table, seed):
        self.now, self.pressed = 0.0, []
        pace = Pace(strikes=2, stand_in="easy" if seed % 2 else None)
        self.room = Room(table, pace=pace, seed=seed).join(1, "Ann", now=0).join("d", "Dee", now=0).add_bot("easy")
        self.take(self.room.start(now=0))

    def take(self, room):
        """Replay each call's actions, as a service that stores them would, and note who was dealt in."""
        if room.game != self.room.game:
            self.replayed, self.dealt_in = room.steps[0], {}
        for action in room.actions:
            self.replayed = uno.step(self.replayed, action)
        self.dealt_in |= {member.seat: member.user for member in room.members if member.seat is not None}
        self.room = room

    def attempt(self, call, *arguments, **keywords):
        """Whatever users do is taken, or refused as an illegal action."""
        before = self.room
        with contextlib.suppress(uno.IllegalActionError):
            self.take(call(*arguments, **keywords))
            if self.room.steps and self.room.state:
                assert self.room.steps[-1] is self.room.state
            if self.room.game == before.game and self.room.state:
                assert self.room.state.tick == before.state.tick + len(self.room.steps)
                if self.room.state.decision == before.state.decision and self.room.deadline and before.deadline:
                    assert self.room.deadline == before.deadline

    @rule(user=USERS, nickname=NICKNAMES)
    def join(self, user, nickname):
        self.attempt(self.room.join, user, nickname, now=self.now)

    @rule(user=USERS, stand_in=st.sampled_from([None, "easy", "normal"]))
    def leave(self, user, stand_in):
        before = self.room
        self.attempt(self.room.leave, user, now=self.now, stand_in=stand_in)
        if stand_in and before.state:
            assert self.room.state == before.state

    @rule(user=USERS, seat=st.none() | st.integers(-1, 11))
    def sit(self, user, seat):
        self.attempt(self.room.sit, user, seat)

    @rule(luck=st.integers(0, 3))
    def stop(self, luck):
        if luck == 0:
            self.attempt(self.room.stop, now=self.now)

    @precondition(lambda self: self.room.bot_view)
    @rule(pick=st.integers(0, 50))
    def think_for_a_bot(self, pick):
        view, self.now = self.room.bot_view, max(self.now, self.room.due)
        self.take(self.room.tick(self.now, move=view.legal_actions[pick % len(view.legal_actions)], view=view))

    @precondition(lambda self: self.room.state is None or self.room.state.is_over)
    @rule(table=TABLES, bots=st.integers(0, 2))
    def start(self, table, bots):
        self.attempt(self.room.with_settings, table)
        for _ in range(bots):
            self.attempt(self.room.add_bot)
        planned, game = self.room.lobby(now=self.now)["next_seats"], self.room.game
        self.attempt(self.room.start, now=self.now)
        if self.room.game != game:
            assert all(name in (None, seated) for name, seated in zip(planned, self.room.state.players, strict=True))

    @rule(picks=st.lists(st.integers(0, 50), min_size=3, max_size=12))
    def play_on(self, picks):
        for pick in picks:
            people = [member.user for member in self.room.members if member.user is not None]
            views = {user: self.room.view(user) for user in people if self.room.state}
            moves = [(user, move) for user, view in views.items() for move in view.legal_actions]
            if moves:
                user, move = moves[pick % len(moves)]
                token, expected = self.room.token(move), uno.step(self.room.state, move)
                self.take(self.room.press(user, token, now=self.now))
                assert self.room.steps[0] == expected
                self.pressed.append((user, token))
            else:
                self.wait()

    @precondition(lambda self: self.pressed)
    @rule(data=st.data())
    def press_an_old_button(self, data):
        user, token = data.draw(st.sampled_from(self.pressed))
        before = self.room
        self.attempt(self.room.press, user, token, now=self.now)
        assert self.room is before

    @rule()
    def wait(self):
        if (due := self.room.due) is not None:
            assert self.room.tick(due - 0.01) == self.room
            self.now = due
            self.attempt(self.room.tick, due)
            assert self.room.due is None or self.room.due > due

    @rule(now=st.floats(-1000, 1000))
    def restart(self, now):
        loaded = uno.loads(uno.dumps(self.room), Room)
        assert loaded == self.room
        self.now, self.room = now, loaded.resumed(now)

    @invariant()
    def a_running_game_has_a_person_its_own_names_and_something_due(self):
        room, state = self.room, self.room.state
        if state is None or state.is_over:
            assert room.due is None
            return
        playing = {m.seat: m for m in room.members if m.seat is not None and m.seat not in state.left}
        assert sorted(playing) == [seat for seat in range(len(state.players)) if seat not in state.left]
        assert all(state.players[seat] == member.name for seat, member in playing.items())
        assert any(member.user is not None for member in playing.values())
        assert (room.due is None) == all(member.level or member.stand_in for member in playing.values())

    @invariant()
    def the_actions_replay_to_the_state_and_no_card_is_lost(self):
        assert self.room.state in (None, self.replayed)
        assert len(cards_of(self.replayed)) == len(self.replayed.rules.deck)

    @invariant()
    def everyone_who_was_dealt_in_is_in_the_result_once(self):
        room = self.room
        assert (room.result is None) == (room.state is not None and not room.state.is_over)
        if room.result:
            assert Counter(placing.user for placing in room.result) == Counter(self.dealt_in.values())
            assert [p.has_quit for p in room.result] == sorted(p.has_quit for p in room.result)
            assert not any(member.stand_in for member in room.members)

    @invariant()
    def the_lobby_is_json_with_no_secret(self):
        text = json.dumps(self.room.lobby(now=self.now))
        assert json.loads(text) == self.room.lobby(now=self.now)
        assert not re.search(rf'{2**63}|"[defg]"|int:|str:|[0-9a-f]{{32}}|"card"', text)


TestCrowd = Crowd.TestCase
TestCrowd.settings = settings(max_examples=40, stateful_step_count=30)
