"""The three calls that a chat service makes. Each changes a chat, saves it, and only then tells."""

import logging
import random
import re
import time
from collections.abc import Callable

from uno_rules.hosting import Chat, Message, Room

from .store import Group, Store, tag
from .transport import Button, Transport, User

# In English, because the room's language is in the file that can't be read.
DAMAGED = "This room's saved game can't be read. Ask whoever runs the bot."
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
    ) -> None:
        self.transport, self.store, self.clock, self.name = transport, store, clock, name
        self.rng = rng or random.SystemRandom()
        stored, self.damaged = store.load()
        self.rooms = {key: Group(id, chat.resumed(clock())) for key, (id, chat) in stored.items()}

    def on_message(self, room_id: str, user: User, text: str, *, private: bool = False) -> None:
        """Somebody wrote in a room. For a changed nickname alone, pass an empty text.

        ``private`` says that nobody else in the room can read it.
        """
        group = self.rooms.get(tag(room_id))
        chat = group.chat if group else self.new_chat()
        text = self.meant_for_me(text)
        chat = chat.hear(user.id, user.name, text, now=self.clock(), private=private)
        if group is None and not chat.messages:  # chatter opens no room
            return
        if tag(room_id) in self.damaged:
            self.send(room_id, Message(None, DAMAGED))
        else:
            self.keep(room_id, chat)

    def on_press(self, user: User, data: str) -> None:
        """Somebody pressed a button, in a room or in private."""
        key, _, token = data.partition(":")
        if group := self.rooms.get(key):
            self.keep(group.id, group.chat.press(user.id, user.name, token, now=self.clock()))

    def tick(self) -> None:
        """Call this about once a second."""
        now = self.clock()
        for room_id, chat in list(self.rooms.values()):
            try:
                if chat.due is not None and chat.due <= now:
                    self.keep(room_id, chat.tick(now))
            except Exception:
                logging.exception("Room %r failed. The other rooms go on.", room_id)

    def new_chat(self) -> Chat:
        usual = Chat().room
        return Chat(Room(usual.settings, pace=usual.pace, seed=f"{self.rng.getrandbits(128):x}"))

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
        group = Group(room_id, chat)
        if group != self.rooms.get(tag(room_id)):
            self.store.save(group)
        self.rooms[tag(room_id)] = group
        for message in chat.messages:
            self.send(room_id, message)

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
