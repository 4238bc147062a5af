"""What the person can do, and what there is to show. Nothing here knows of pygame."""

from pathlib import Path

import uno_rules as uno
from uno_rules.bots import hint
from uno_rules.hosting import Pace, Room, Settings

ME = "me"
LOCALE = Path(__file__).with_name("locale")
#: How many seconds a headline stays, and how many if it is a result.
MOMENT, RESULT = 2.5, 7


def new_room(settings: Settings, bots: int, level: str, language: str) -> Room:
    room = Room(settings, pace=Pace(turn=None, bot=0.9, deal=8))
    room = room.join(ME, uno.Narrator((), language)("Human"), now=0)
    for _ in range(bots):
        room = room.add_bot(level, language=language)
    return room


class Game:
    def __init__(self, room: Room, language: str, path: Path, now: float) -> None:
        self.room, self.language, self.path, self.now = room, language, path, now
        self.log: list[str] = []
        #: The movements of cards that the window has yet to show.
        self.movements: list[uno.CardsMoved] = []
        #: The headlines on the screen, the newest last, each with the time at which it goes.
        self.headlines: dict[uno.Headline, float] = {}
        #: Advice on the present position, if the person has asked for it.
        self.hint: list[str] = []
        #: Text that lies over the table until the next click.
        self.notice: list[str] = []
        #: A card that was clicked and can be played in several ways.
        self.picked: uno.Card | None = None
        self.start()

    def start(self) -> None:
        self.go_on(self.room.start(now=self.now, language=self.language))

    def go_on(self, room: Room) -> None:
        view = room.view(ME)
        assert view is not None
        self.room, self.view = room, view
        self.say = uno.Narrator(view.players, self.language, view.rules, locale=LOCALE)
        if self.picked not in view.plays:
            self.picked = None
        for state in room.steps:
            self.tell(uno.observe(state, view.seat))

    def tell(self, step: uno.View) -> None:
        self.hint = []
        self.log = [*self.log[-40:], *self.say.events(step.events, step.seat)]
        moved = [event for event in step.events if isinstance(event, uno.CardsMoved)]
        self.movements += [event for event in moved if event.reason != "gather"]
        for headline in self.say.headlines(step.events, step.seat):
            self.headlines.pop(headline, None)
            self.headlines[headline] = self.now + (RESULT if headline.lasts else MOMENT)
        if step.shown_hands is not None:
            self.headlines = {}  # the standings take their place

    def tick(self, now: float) -> None:
        """The bots wait while the person reads."""
        self.now = now
        self.headlines = {headline: end for headline, end in self.headlines.items() if now < end}
        self.go_on(self.room.resumed(now) if self.notice else self.room.tick(now))

    def play(self, move: uno.Move) -> None:
        self.picked = None
        try:
            self.go_on(self.room.play(ME, move, now=self.now))
        except uno.IllegalActionError as error:
            self.log.append(self.say.error(error))

    def click(self, card: uno.Card) -> None:
        chosen = [m for m in self.view.legal_actions if getattr(m, "choice", None) is card]
        moves = chosen or self.view.plays.get(card, ())
        if len(moves) == 1:
            self.play(moves[0])
        elif error := uno.why_not(self.view, card):
            self.log.append(self.say.error(error))
        else:
            self.picked = None if self.picked is card else card

    def offered(self) -> list[uno.Move]:
        """The moves that need a button, because no click on a card or a seat makes them."""
        if self.picked:
            return [*self.view.plays[self.picked]]
        moves = [move for move in self.view.legal_actions if not isinstance(move, uno.Play)]
        in_sight = [*self.view.hand, *range(len(self.view.players))]
        return [move for move in moves if getattr(move, "choice", None) not in in_sight]

    def show_help(self) -> None:
        say, cards = self.say, dict.fromkeys(self.view.hand)
        explained = [(card, say.explain(card, brief=True)) for card in cards]
        lines = [say("{who}: {what}", who=card, what=text) for card, text in explained if text]
        self.notice = [*say.summary(), "", *lines]

    def show_hint(self) -> None:
        say, best = self.say, hint(self.view)
        if best is None:
            self.hint = [say.question(self.view)]
            return
        pairs = [(move, f"{chance:.0%}") for move, chance in best.ranking[:3]]
        pairs.append((best.move, say(best.reason)))
        lines = [say("{who}: {what}", who=say.move(move), what=what) for move, what in pairs]
        self.hint = [say("Your best moves, each with your chance to win this round:"), *lines]

    def save(self) -> None:
        """The file is replaced in one step, so a failure leaves the earlier save."""
        draft = self.path.with_name(f"{self.path.name}.draft")
        try:
            draft.touch(0o600)  # the save shows the bots' hands
            draft.write_text(uno.dumps(self.room), "ascii")
            draft.replace(self.path)
            self.log.append(self.say("The game is saved in {file}.", file=self.path))
        except OSError as error:
            self.notice = [str(error)]

    def load(self) -> None:
        try:
            room = uno.loads(self.path.read_bytes(), Room)
            if room.seat_of(ME) is None:
                raise uno.LoadError(f"{self.path} holds another program's table.")
        except (OSError, uno.LoadError) as error:
            self.notice = [str(error)]
        else:
            self.log, self.hint, self.headlines = [], [], {}
            self.go_on(room.resumed(self.now))
