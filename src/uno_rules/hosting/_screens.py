"""What a chat shows in answer to one message, press or tick.

A button's token is a word, and then any arguments, with hyphens between them:

    move-TOKEN            a move, with the room's token for it
    uno-TOKEN, catch-...  the group's two buttons, with the token of somebody's silence
    colors-TOKEN          the plays of a wild, with the token of one of them
    COMMAND-GAME[-PAGE]   as if the command were typed. GAME is the number of the room's game.
    set-GAME-DIGEST       a value of one of the lobby's menus
"""

from collections.abc import Sequence

import attrs

from .._engine.state import State
from .._engine.views import View, observe
from .._model.actions import Action, CallUno, Catch, Move, Play
from .._model.cards import Card
from .._model.errors import ParseError
from .._model.events import CardsMoved, PlayerLeft, RoundEnded, TimedOut
from .._model.messages import translatable
from .._model.names import folded
from .._text.consequences import consequences
from .._text.narration import Narrator
from ._clock import Pace, was_handed_a_last_card
from ._draft import RoomDraft
from ._members import User
from ._messages import MOST_BUTTONS, Button, Message
from ._room import Room

#: The command that opens each of the lobby's menus, and the menu's title.
MENUS = {
    "edition": translatable("Edition"),
    "rules": translatable("House rules"),
    "options": translatable("Options"),
    "bots": translatable("Bots"),
    "language": translatable("Language"),
}
LEVEL_NAMES = {
    "easy": translatable("easy"),
    "normal": translatable("normal"),
    "hard": translatable("hard"),
}
COMMANDS = ("join", "leave", "start", "stop", "seat", *MENUS, "hand", "cards", "score", "help")


@attrs.define
class Screens:
    room: Room
    language: str
    locale: str | None
    outbox: list[Message] = attrs.Factory(list)
    #: One message may make several calls of the room. These are the steps and actions of them all.
    all_steps: tuple[State, ...] = ()
    actions: tuple[Action, ...] = ()

    def go_on(self, room: Room) -> None:
        """Take the room that a call returned, and tell of its steps."""
        before, self.room = self.room, room
        self.all_steps += room.steps
        self.actions += room.actions
        if room.steps:
            self.steps(before)

    def room_with_every_step(self) -> Room:
        def note(room: RoomDraft) -> None:
            room.steps, room.actions = self.all_steps, self.actions

        return self.room._changed(note)

    @property
    def say(self) -> Narrator:
        """The narrator of the running game, or else of the next."""
        if state := self.room._running():
            return self._narrator(state)
        return Narrator((), self.language, self.room.settings.rules(), locale=self.locale)

    def send(self, to: User | None, lines: Sequence[str], buttons: Sequence[Button] = ()) -> None:
        self.outbox.append(Message(to, "\n".join(lines), tuple(buttons)))

    def command_token(self, command: str) -> str:
        return f"{command}-{self.room.game}"

    def command_button(self, label: str, command: str) -> Button:
        return Button(label, self.command_token(command))

    def page(self, buttons: list[Button], token: str, wanted: str) -> list[Button]:
        """One page of the buttons. Its last one repeats the token, with the next page's number."""
        if len(buttons) <= MOST_BUTTONS:
            return buttons
        size = MOST_BUTTONS - 1
        pages = [buttons[start : start + size] for start in range(0, len(buttons), size)]
        index = next((index for index in range(len(pages)) if str(index) == wanted), 0)
        following = (index + 1) % len(pages)
        return [*pages[index], Button(f"▶ {following + 1}/{len(pages)}", f"{token}-{following}")]

    # For everyone

    def lobby(self) -> None:
        say = self.say
        names = [
            say("{title} ({value})", title=m.name, value=say(LEVEL_NAMES[m.level]))
            if m.level
            else m.name
            for m in self.room.members
        ]
        players = say("Players: {names}", names=say.listed(names) or "\N{EM DASH}")
        self.send(None, [*say.summary(brief=True), players], self._main_buttons())

    def seats(self) -> None:
        """Show who will sit where in the next game, with a button for each seat."""
        say, data = self.say, self.room.lobby(now=0)
        lines, buttons = [], []
        for seat, name in enumerate(data["next_seats"]):
            label = say("Seat {number}", number=seat + 1)
            facts = [name or say("free")]
            if len(teams := data["next_teams"]) < len(data["next_seats"]):
                number = next(number for number, team in enumerate(teams, 1) if seat in team)
                facts.append(say("team {number}", number=number))
            lines.append(say("{who}: {what}", who=label, what=say.listed(facts)))
            buttons.append(Button(label, f"{self.command_token('seat')}-{seat + 1}"))
        how = say(
            "To choose a seat for the next game, type /seat and its number. /seat 0 gives it up."
        )
        self.send(None, [*lines, how], buttons[:MOST_BUTTONS])

    def help(self) -> None:
        say = self.say
        commands = say("Commands: {commands}", commands=" ".join(f"/{name}" for name in COMMANDS))
        lines = [*say.summary(), say("To move, type the move or press a button."), commands]
        self.send(None, lines, self._main_buttons())

    def score(self) -> None:
        say, room = self.say, self.room
        lines: list[str] = []
        if room.state:
            lines += self._narrator(room.state).status(observe(room.state, None))
        if not room._running() or any(member.wins for member in room.members):
            for member in sorted(room.members, key=lambda member: -member.wins):
                wins = say.plural("{count} game won", "{count} games won", member.wins)
                lines.append(say("{who}: {what}", who=member.name, what=wins))
        self.send(None, lines or [say("Nobody has joined yet.")])

    def steps(self, before: Room) -> None:
        """Tell everyone what the room's steps did, and each player their secrets and new moves."""
        room, last = self.room, self.room.steps[-1]
        say = self._narrator(last)
        public = [line for state in room.steps for line in self._told(state)]
        if state := room._running():
            waits = say("Everyone is away, so the game waits. To go on, type /join.")
            public.append(waits if room._is_deserted() else say.question(observe(state, None)))
        elif room.state is None:
            public.append(say("No person is playing any more, so the game is called off."))
        is_new = before.game != room.game or before.state is None or before.state.top != last.top
        has_a_play = any(_is_a_play(event) for state in room.steps for event in state.events)
        card = last.top.face if is_new or has_a_play else None
        self.outbox.append(Message(None, "\n".join(public), tuple(self._table_buttons()), card))
        for member in before.members:
            if member.user is not None and member.seat in self._timed_out():
                self._warn(member.user)
        for member in room.members:
            if member.user is not None and member.seat is not None and not member.stand_in:
                self._tell_player(member.user, member.seat, before)

    def _timed_out(self) -> list[int]:
        return [e.seat for s in self.room.steps for e in s.events if isinstance(e, TimedOut)]

    def _told(self, state: State) -> list[str]:
        say, view, lines = self._narrator(state), observe(state, None), []
        for event in view.events:
            if isinstance(event, PlayerLeft) and event.seat in self._timed_out():
                lines.append(say("{player} has been away for too long.", player=event.seat))
            lines += say.events([event])
        if any(isinstance(event, RoundEnded) for event in view.events):
            lines += [row.text for row in say.standings(view)]
        return lines

    def _main_buttons(self) -> list[Button]:
        say = self.say
        if self.room._running():
            labels = {"join": say("Join"), "hand": say("My hand"), "score": say("Score")}
        else:
            labels = {"join": say("Join"), "leave": say("Leave"), "start": say("Start")}
            labels |= {command: say(title) for command, title in MENUS.items()}
        return [self.command_button(label, command) for command, label in labels.items()]

    def _table_buttons(self) -> list[Button]:
        state, say = self.room._running(), self.say
        if state is None:
            return self._main_buttons()
        buttons = [self.command_button(say("My hand"), "hand")]
        if state.catchable:
            buttons.append(Button(say.move(CallUno(0)), f"uno-{self.silence(state.catchable[0])}"))
        for seat in state.catchable:
            buttons.append(Button(say.move(Catch(seat, seat)), f"catch-{self.silence(seat)}"))
        return buttons[:MOST_BUTTONS]

    def silence(self, seat: int) -> str:
        """A token that is good for as long as this seat's silence can be caught."""
        return self.room.token(Catch(seat, seat))

    # For one player

    def hand(self, user: User, view: View, page: str = "") -> None:
        say = self.say
        lines = [*say.status(view), *say.memory(view)]
        if view.hand:
            lines.append(say("Your hand: {cards}", cards=say.listed(map(say.card, view.hand))))
        others = [move for move in view.legal_actions if not isinstance(move, Play)]
        buttons = [self._move_button(move) for move in others]
        for card, plays in view.plays.items():
            if plays[0].color:
                buttons.append(Button(say.card(card), f"colors-{self.room.token(plays[0])}"))
            else:
                buttons += map(self._move_button, plays)
        if view.hand:
            buttons.append(self.command_button(say("Explain my cards"), "cards"))
        lines += [say.question(view), *consequences(say, view)]
        self.send(user, lines, self.page(buttons, self.command_token("hand"), page))

    def colors(self, user: User, plays: Sequence[Play], page: str) -> None:
        token = f"colors-{self.room.token(plays[0])}"
        buttons = self.page([*map(self._move_button, plays)], token, page)
        self.send(user, [self.say.explain(plays[0].card)], buttons)

    def cards(self, user: User, text: str) -> None:
        """Explain the card that the text names, or else each card in the user's hand."""
        say, state = self.say, self.room._running()
        rules = state.rules if state else self.room.settings.rules()
        cards: Sequence[Card] = observe(state, self.room.seat_of(user)).hand if state else ()
        if text:
            by_name = {folded(say.card(face)): face for face in rules.faces}
            try:
                cards = [by_name.get(folded(text)) or rules.card(text)]
            except ParseError:
                cards = []
        lines = [say("{who}: {what}", who=c, what=say.explain(c)) for c in dict.fromkeys(cards)]
        self.send(user, lines or [say("Name a card, as in: /cards {card}", card=rules.faces[-1])])

    def _warn(self, user: User) -> None:
        """Tell somebody who has timed out what that costs them, or soon will."""
        say, pace = self.say, self.room.pace
        member = next((member for member in self.room.members if member.user == user), None)
        if member is None or member.stand_in:
            text = _how_to_come_back(say, has_a_stand_in=member is not None)
            self.send(user, [text], [self.command_button(say("Join"), "join")])
        elif pace.strikes and self.room._running():
            self.send(user, [_warning(say, pace, max(pace.strikes - member._strikes, 1))])

    def _tell_player(self, user: User, seat: int, before: Room) -> None:
        for state in self.room.steps:
            secrets = [event for event in state.events if seat in (event.seen_by or ())]
            if secrets and (lines := self._narrator(state).events(secrets, seat)):
                self.send(user, lines)
        if running := self.room._running():
            view, old = observe(running, seat), before.view(user)
            has_new_cards = old is None or not set(view.hand) <= set(old.hand)
            must_call = was_handed_a_last_card(running, seat)
            if has_new_cards or must_call or self._has_new_moves(view, before, old):
                self.hand(user, view)

    def _has_new_moves(self, view: View, before: Room, old: View | None) -> bool:
        return not _own_tokens(self.room, view) <= _own_tokens(before, old)

    def _move_button(self, move: Move) -> Button:
        return Button(self.say.move(move), f"move-{self.room.token(move)}")

    def _narrator(self, state: State) -> Narrator:
        return Narrator(state.players, self.language, state.rules, locale=self.locale)


def _how_to_come_back(say: Narrator, *, has_a_stand_in: bool) -> str:
    if has_a_stand_in:
        return say(
            "You ran out of time too often, so a bot plays for you. To come back, type /join."
        )
    return say("You ran out of time too often, and lost your seat. To come back, type /join.")


def _warning(say: Narrator, pace: Pace, timeouts_left: int) -> str:
    if pace.stand_in:
        return say.plural(
            "You ran out of time. After {count} more timeout in a row, a bot plays for you.",
            "You ran out of time. After {count} more timeouts in a row, a bot plays for you.",
            timeouts_left,
        )
    return say.plural(
        "You ran out of time. After {count} more timeout in a row, you lose your seat.",
        "You ran out of time. After {count} more timeouts in a row, you lose your seat.",
        timeouts_left,
    )


def _is_a_play(event: object) -> bool:
    return isinstance(event, CardsMoved) and event.reason == "play"


def _own_tokens(room: Room, view: View | None) -> set[str]:
    """The tokens of a player's moves, without those that the group's message has buttons for."""
    moves = view.legal_actions if view else ()
    return {room.token(move) for move in moves if not isinstance(move, CallUno | Catch)}
