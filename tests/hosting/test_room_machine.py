"""A room with a crowd, a clock and restarts, as a Hypothesis state machine."""

import contextlib

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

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
        self.room = Room(table, pace=Pace(strikes=2), seed=seed).join(1, "Ann", now=0).join("d", "Dee", now=0)
        self.room = self.room.add_bot("easy").start(now=0)

    def attempt(self, call, *arguments, **keywords):
        """Whatever users do is taken, or refused as an illegal action."""
        before = self.room
        with contextlib.suppress(uno.IllegalActionError):
            self.room = call(*arguments, **keywords)
            if self.room.steps and self.room.state:
                assert self.room.steps[-1] is self.room.state
            if self.room.game == before.game and self.room.state:
                assert self.room.state.tick == before.state.tick + len(self.room.steps)
                if self.room.state.decision == before.state.decision:
                    assert self.room.deadline == before.deadline

    @rule(user=USERS, nickname=NICKNAMES)
    def join(self, user, nickname):
        self.attempt(self.room.join, user, nickname, now=self.now)

    @rule(user=USERS)
    def leave(self, user):
        self.attempt(self.room.leave, user, now=self.now)

    @precondition(lambda self: self.room.state is None or self.room.state.is_over)
    @rule(table=TABLES, bots=st.integers(0, 2))
    def start(self, table, bots):
        self.attempt(self.room.with_settings, table)
        for _ in range(bots):
            self.attempt(self.room.add_bot)
        self.attempt(self.room.start, now=self.now)

    @rule(picks=st.lists(st.integers(0, 50), min_size=3, max_size=12))
    def play_on(self, picks):
        for pick in picks:
            people = [member.user for member in self.room.members if member.user is not None]
            views = {user: self.room.view(user) for user in people if self.room.state}
            moves = [(user, move) for user, view in views.items() for move in view.legal_actions]
            if moves:
                user, move = moves[pick % len(moves)]
                token, expected = self.room.token(move), uno.step(self.room.state, move)
                self.room = self.room.press(user, token, now=self.now)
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
        assert room.due is not None


TestCrowd = Crowd.TestCase
TestCrowd.settings = settings(max_examples=40, stateful_step_count=30)
