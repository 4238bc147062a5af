"""The desktop game, played with the mouse under SDL's dummy driver."""

import itertools
import os
import subprocess
import sys
from unittest import mock

import pytest
from support import ROOT

import uno_rules as uno
from uno_rules.hosting import Room, Settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
pygame = pytest.importorskip("pygame")
pytestmark = pytest.mark.extras
sys.path.append(str(ROOT / "examples"))


class Person:
    def __init__(self, path, variant="pocket_pizza", language="en", state=None):
        from desktop.game import ME, Game
        from desktop.layout import SIZE
        from desktop.window import Window

        pygame.display.init()
        pygame.font.init()
        self.now = 0
        room = Room(Settings(variant, rounds=1), seed=3).join(ME, "Ann", now=0).add_bot("easy")
        self.game = Game(room, language, path, now=0)
        if state:
            for _ in state.players[2:]:
                room = room.add_bot("easy")
            self.game.headlines.clear()
            self.game.go_on(room.adopt(state, [ME, *[None] * len(state.players[1:])], now=0))
        self.window = Window(pygame.display.set_mode(SIZE), self.game)
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        assert self.window.frame(self.now)

    def read(self):
        """The texts of one frame, each with its place."""
        with mock.patch.object(self.window.canvas, "write", wraps=self.window.canvas.write) as write:
            self.wait(0)
        return {call.args[0]: call.args[1] for call in write.call_args_list}

    def click(self, name):
        """At the left edge, which the next card of a fan leaves free."""
        rect = next(rect for target, rect, _ in self.window.canvas.targets if target == name)
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(rect.x + 3, rect.centery)))
        self.wait(0)


@pytest.mark.parametrize(
    ("variant", "language"), [("pocket_pizza", "en"), pytest.param("flip", "zh_Hans", marks=pytest.mark.slow)]
)
def test_a_round_by_mouse_and_a_rematch(tmp_path, variant, language):
    person = Person(tmp_path / "save", variant, language)
    game = person.game
    while not game.view.is_over:
        if not game.view.legal_actions:
            person.wait(10)
            continue
        move, tick = game.view.legal_actions[0], game.view.tick
        if isinstance(card := getattr(move, "card", None) or getattr(move, "choice", None), uno.Card):
            person.click(str(card))
        if game.view.tick == tick:
            person.click(str(move))
        assert game.view.tick == tick + 1
    assert {row.text for row in game.say.standings(game.view)} < set(person.read())
    assert f"★ {game.log[-1]} ★" in person.read()
    person.click("Start")
    assert game.room.game == 2


def test_a_played_card_flies_to_the_pile_and_a_wrong_one_says_why(tmp_path):
    person = Person(tmp_path / "save", state=uno.scenario(["red 1, red 2, blue 3", 5], "red 5"))
    person.wait(5)
    person.click("blue 3")
    assert person.game.log[-1].startswith("You can't play blue 3 on red 5.")
    person.click("red 1")
    assert [str(face) for face, *_ in person.window.flights] == ["red 1"]
    person.wait(1)
    assert person.window.flights == []


def test_a_hint_covers_nothing_and_help_holds_the_bots(tmp_path):
    person = Person(tmp_path / "save", state=uno.scenario(["red skip, red 2, blue 3", 5], "red 5"))
    person.click("Hint")
    assert "%" in person.game.hint[1]
    person.click("red 2")
    assert person.game.hint == []
    person.click("Help")
    assert any(line.startswith("red Skip: ") for line in person.game.notice)
    person.wait(100)
    assert person.game.view.to_act == 1
    assert person.game.view.tick == 1


@pytest.mark.parametrize("players", range(2, 17))
def test_the_seats_go_clockwise_and_nothing_overlaps(players):
    from desktop import layout

    state = uno.new_game(players, variant="party" if players > 10 else "classic", seed=1)
    boxes = layout.seat_boxes(uno.observe(state, 0))
    parts = [*boxes.values(), layout.MIDDLE, layout.HAND, layout.SIDEBAR]
    assert all(pygame.Rect((0, 0), layout.SIZE).contains(part) for part in parts)
    assert not any(one.colliderect(other) for one, other in itertools.combinations(parts, 2))
    angles = [((pygame.Vector2(boxes[seat].center) - layout.MIDDLE.center).as_polar()[1] - 90) % 360 for seat in boxes]
    assert list(boxes) == list(range(players)) and angles == sorted(angles)


@pytest.mark.parametrize(("card", "way", "sign"), [("red 1", "left", -1), ("red reverse", "right", 1)])
def test_the_arrow_points_the_way_that_the_text_says(tmp_path, card, way, sign):
    from desktop.middle import arrow

    person = Person(tmp_path / "save", state=uno.scenario([f"{card}, red 2, blue 3", 5, 5], "red 5"))
    person.click(card)
    assert f"Play now goes to the {way}." in person.read()
    *_, before, tip = arrow(person.game.view.direction)
    assert (tip - before).normalize().x * sign > 0.9


def test_a_skip_shows_at_its_victims_seat_for_a_moment(tmp_path):
    from desktop.layout import seat_boxes

    person = Person(tmp_path / "save", state=uno.scenario(["red skip, red 2, blue 3", 5], "red 5"))
    person.click("red skip")
    text = f"{person.game.view.players[1]} misses a turn."
    assert seat_boxes(person.game.view)[1].contains(person.read()[text])
    person.wait(3)
    assert text not in person.read()


def test_a_player_is_picked_by_their_seat_and_the_pile_draws(tmp_path):
    state = uno.scenario(["red 7, red 2, blue 3", 5, 6], "red 5", variant="classic", house_rules=["seven_zero"])
    person = Person(tmp_path / "save", state=state)
    person.click("red 7")
    person.click(str(uno.Choose(0, 2)))
    assert person.game.view.hand_sizes == (6, 5, 2)
    person = Person(tmp_path / "save", state=state)
    person.click("draw pile")
    assert len(person.game.view.hand) == 4


def test_flex_shows_what_a_play_costs_and_what_a_side_does(tmp_path):
    state = uno.scenario(["blue flex_red_2, red flex_draw_two, red 5", "red 1, red 2, red 4"], "red 3", variant="flex")
    for move in ("red 5", "red 1"):
        state = uno.step(state, uno.parse_action(state, state.to_act, move))
    person = Person(tmp_path / "save", state=state)
    assert "Your power card turns red." in person.read()
    person.click("red flex_draw_two")
    if person.game.picked:
        person.click(str(person.game.offered()[0]))
    assert any(text.startswith("flex\n") and "1 card" in text for text in person.read())


def test_save_and_load_and_a_damaged_file_loses_nothing(tmp_path):
    person = Person(tmp_path / "save", state=uno.scenario([5, 5], "red 5"))
    before = person.game.view
    person.click("Save")
    person.click("draw")
    person.click("Load")
    assert person.game.view == before
    (tmp_path / "save").write_text("{")
    person.click("Load")
    assert "not valid JSON" in person.game.notice[0]
    assert person.game.view == before


def test_the_command_runs_until_it_is_closed_and_names_a_wrong_edition():
    command = [sys.executable, ROOT / "examples/desktop"]
    wrong = subprocess.run([*command, "--variant", "clasic"], capture_output=True, text=True, check=False)
    assert "Did you mean 'classic'" in wrong.stderr
    with pytest.raises(subprocess.TimeoutExpired):
        subprocess.run(command, capture_output=True, timeout=3, check=False)
