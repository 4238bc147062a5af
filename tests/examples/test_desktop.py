"""The desktop game, played with the mouse under SDL's dummy driver."""

import os
import subprocess
import sys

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
        from desktop.window import SIZE, Window

        pygame.display.init()
        pygame.font.init()
        self.now = 0
        room = Room(Settings(variant, rounds=1), seed=3).join(ME, "Ann", now=0).add_bot("easy")
        self.game = Game(room, language, path, now=0)
        if state:
            self.game.go_on(room.adopt(state, [ME, None], now=0))
        self.window = Window(pygame.display.set_mode(SIZE), self.game)
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        assert self.window.frame(self.now)

    def click(self, name):
        """At the left edge, which the next card of a fan leaves free."""
        rect = next(rect for target, rect, _ in self.window.targets if target == name)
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


def test_help_and_a_hint_lie_over_the_table_and_hold_the_bots(tmp_path):
    person = Person(tmp_path / "save", state=uno.scenario(["red skip, red 2, blue 3", 5], "red 5"))
    person.click("Hint")
    assert "%" in person.game.notice[1]
    person.click("Close")
    person.click("red 2")
    person.click("Help")
    assert any(line.startswith("red Skip: ") for line in person.game.notice)
    person.wait(100)
    assert person.game.view.to_act == 1
    assert person.game.view.tick == 1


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
