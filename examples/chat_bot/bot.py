"""The calls that a chat service makes. Each changes a chat, saves it, and only then tells."""

import logging
import random
import re
import time
from collections.abc import Callable

import attrs

from uno_rules.hosting import Chat, Message, Room

from .store import Group, Store, tag
from .thinking import Thinker
from .transport import Button, Transport, User

# In English, because the room's language is in the file that can't be read.
DAMAGED = "This room's saved game can't be read. Ask whoever runs the bot."
STAND_IN = "normal"  # the level of the bot that plays for somebody who idles out
ADDRESSED = re.compile(r"\s*(/[^\s@]*)@(\S*)(.*)", re.DOTALL)


class Bot:
    """Make one call at a time: from one thread or one event loop, or under a lock."""

    def __init__(
        self,
        transport: Transport,
        store: Store,
        clock: Callable[[], float] = time.time,
        rng: random.Random | None = None,  # for tests: whoever guesses its seed knows every card
        *,
        name: str | None = None,  # the bot's own, as in "/join@name"
        thinker: Thinker | None = None,  # without one, bots think inside `tick`
        is_cut_off: Callable[[str], bool] = lambda room_id: False,  # its clock stops while it is
    ) -> None:
        self.transport, self.store, self.clock, self.name = transport, store, clock, name
        self.rng = rng or random.SystemRandom()
        self.thinker, self.is_cut_off = thinker, is_cut_off
        stored, self.damaged = store.load()
        self.rooms = {key: resumed(group, clock()) for key, group in stored.items()}
        self.looked_at = dict.fromkeys(self.rooms, clock())

    def on_message(self, room_id: str, user: User, text: str, *, private: bool = False) -> None:
        """Somebody wrote in a room. For a changed nickname alone, pass an empty text.

        ``private`` says that nobody else in the room can read it.
        """
        group = self.rooms.get(tag(room_id))
        chat = group.chat if group else self.new_chat()
        text = self.meant_for_me(text)
        chat = chat.hear(user.id, user.name, text, now=self.time_in(room_id), private=private)
        if group is None and not chat.messages:  # chatter opens no room
            return
        if tag(room_id) in self.damaged:
            self.send(room_id, Message(None, DAMAGED))
        else:
            self.keep(room_id, chat)

    def on_press(self, user: User, data: str) -> None:
        """Somebody pressed a button, in a room or in private."""
        if group := self.group_of(data):
            token, now = data.partition(":")[2], self.time_in(group.id)
            self.keep(group.id, group.chat.press(user.id, user.name, token, now=now))

    def tick(self) -> None:
        """Call this about once a second."""
        for room_id, chat, *_ in list(self.rooms.values()):
            try:
                now = self.time_in(room_id)
                if chat.due is None or now < chat.due or self.is_cut_off(room_id):
                    continue
                after = self.thinker.tick(room_id, chat, now) if self.thinker else chat.tick(now)
                if after is not None:
                    self.keep(room_id, after)
            except Exception:
                logging.exception("Room %r failed. The other rooms go on.", room_id)

    def move(self, old_id: str, new_id: str) -> None:
        """The service has given a room a new id. Its old buttons go on working."""
        if old_id != new_id and (group := self.rooms.get(tag(old_id))):
            moved = group._replace(id=new_id, former_id=old_id)
            self.store.save(moved)
            self.rooms[tag(new_id)] = moved
            self.looked_at[tag(new_id)] = self.looked_at.pop(tag(old_id))
            del self.rooms[tag(old_id)]
            self.store.remove(old_id)

    def group_of(self, data: str) -> Group | None:
        """Return the room that a button's data is about."""
        key = data.partition(":")[0]
        moved = (g for g in self.rooms.values() if g.former_id and tag(g.former_id) == key)
        return self.rooms.get(key) or next(moved, None)

    def time_in(self, room_id: str) -> float:
        """Read the room's own clock, which stands still while the room is cut off.

        Starting the turn afresh instead would let anyone win time by asking for /help.
        """
        key, now = tag(room_id), self.clock()
        if not (group := self.rooms.get(key)):
            return now
        passed, self.looked_at[key] = now - self.looked_at[key], now
        if passed > 0 and self.is_cut_off(room_id):
            self.rooms[key] = group = group._replace(paused_for=group.paused_for + passed)
        return now - group.paused_for

    def new_chat(self) -> Chat:
        usual = Chat().room
        pace = attrs.evolve(usual.pace, stand_in=STAND_IN)
        return Chat(Room(usual.settings, pace=pace, seed=f"{self.rng.getrandbits(128):x}"))

    def meant_for_me(self, text: str) -> str:
        """Take the name out of "/cards@name red 5". Another bot's command becomes no text."""
        if not (match := ADDRESSED.fullmatch(text)):
            return text
        command, name, rest = match.groups()
        if self.name is None:  # it may be for another bot, so it must not cost a seat
            return "" if command.lower() == "/leave" else command + rest
        return command + rest if name.lower() == self.name.lower() else ""

    def keep(self, room_id: str, chat: Chat) -> None:
        """If the save fails, the room stays as it was and nobody is told anything."""
        before = self.rooms.get(key := tag(room_id))
        group = before._replace(chat=chat) if before else Group(room_id, chat)
        if group != before:
            self.store.save(group)
        self.rooms[key] = group
        self.looked_at.setdefault(key, self.clock())
        for message in chat.messages:
            self.send(room_id, message)
        if self.thinker:  # a bot thinks during its pause
            self.thinker.think(room_id, chat.room)

    def send(self, room_id: str, message: Message) -> None:
        # A press in a private chat doesn't say which room it is about, so the button has to.
        buttons = [Button(b.label, f"{tag(room_id)}:{b.token}") for b in message.buttons]
        try:
            if message.to is None:
                self.transport.send_room(room_id, message.text, buttons)
            else:
                self.transport.send_private(room_id, message.to, message.text, buttons)
        except Exception:  # one user who blocks the bot must not cost the others their messages
            logging.exception("A message about room %r was not delivered.", room_id)


def resumed(group: Group, now: float) -> Group:
    """Start a stored room's clocks again. One that was stored without stand-ins gets them."""
    chat, now = group.chat, now - group.paused_for
    if chat.room.pace.stand_in is None:
        pace = attrs.evolve(chat.room.pace, stand_in=STAND_IN)
        chat = Chat(chat.room.resumed(now, pace=pace), language=chat.language)
    return group._replace(chat=chat.resumed(now))
