"""The command `uno-rules`."""

import csv
import io
import json
import os
import re
import sys

import attrs
import pytest
from support import EDITIONS, HOUSE_RULES

import uno_rules as uno
from uno_rules.cli import main
from uno_rules.effects import Memory, Note
from uno_rules.testing import position


@attrs.frozen
class Task(Memory):
    private = True

    def sentence(self, say, seat):
        return say("{player} has a task.", player=seat)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(command.split()) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


@pytest.mark.parametrize("variant", EDITIONS)
def test_a_demo_plays_to_the_end_and_its_record_replays_it(run, variant):
    told = run(f"demo --variant {variant} --players 4 --record game.json")
    assert "wins the game!" in told and told == run("replay game.json")


def test_a_seed_fixes_the_demo(run):
    assert run("demo --seed 3") == run("demo --seed 3") != run("demo --seed 4")


def test_list_rules_and_check(run):
    assert {line.split()[0] for line in run("list").splitlines()} >= {*EDITIONS, *HOUSE_RULES}
    shown = run("rules classic --option extra_wilds=swap")
    assert "112 cards, 1400 points" in shown and re.search(r"wild_swap_hands +wild +1 +40 +You swap hands", shown)
    assert "Everyone passes their hand" in run("rules seven_zero --variant classic")
    assert "every invariant held" in run("check attack --games 1 --option burst=1,2 --option fire_chance=0.5")


@pytest.mark.parametrize(
    ("flags", "ending"),
    [
        ("", "The game ends when somebody reaches 500 points."),
        ("--rounds 3", "The game lasts 3 rounds. The highest score then wins."),
        ("--single-round", "One round decides the game."),
    ],
)
def test_rules_tells_how_the_game_ends(run, flags, ending):
    assert f"2 to 10 players, 7 cards each. {ending}" in run(f"rules classic {flags}").splitlines()


@pytest.mark.parametrize(
    ("command", "status", "says"),
    [
        ("demo --players 9", 2, "2 to 5"),
        ("rules classic --variant flip", 2, "edition itself"),
        ("rules clasic", 2, "'classic'"),
        ("simulate --bots clever,random", 2, "module:function"),
        ("replay nothing.json", 1, "nothing.json"),
        ("play --resume nothing.json", 1, "nothing.json"),
        ("play --save nowhere/game.json", 1, "can't be written"),
    ],
)
def test_a_failure_is_one_line(run, command, status, says):
    error = run(command, status=status)
    assert says in error and error.count("\n") == 1


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    state = position(["blue 2, red 1, wild", "green 7, green 8"], "red 6", draw="yellow 9, yellow 8", single_round=True)
    path.write_text(uno.dumps(state))
    return path


def test_play_helps_saves_each_move_and_resumes(run, saved):
    shown = run("play --save game.json", "banana\nb2\nhelp\nr1\n")
    assert (
        "Your hand: red 1*, blue 2, Wild*" in shown
        and "\x1b" not in shown
        and "green" not in shown.split("can't be read")[0]
    )
    assert all(
        text in shown
        for text in ("can't be read", "can't play blue 2 on red 6", "You can: red 1 / Wild (red)", "Saved.")
    )
    assert str(uno.loads(saved.read_text()).top) == "red 1"
    assert "You win the game!" in run("play --resume game.json", "wild blue uno\nb2\n")
    assert os.listdir() == ["game.json"]


def test_help_lists_what_can_be_typed_and_the_rules_have_their_own_word(run, saved):
    def answer(typed, language="en"):
        return run(f"play --resume game.json --language {language}", typed).split("> ")[1]

    assert [line.split(":")[0].strip() for line in answer("help\n").splitlines()] == [
        "You can",
        "hint",
        "rules",
        "quit",
    ]
    assert "The deck has" in answer("rules\n") and "  Wild: " in answer("rules\n")
    assert answer("règles\n", "fr") == answer("rules\n", "fr") != answer("aide\n", "fr")


def test_enter_makes_an_only_move_and_no_other(run, saved):
    before = saved.read_text()
    assert "only move" not in run("play --resume game.json", "\n")
    assert saved.read_text() == before
    saved.write_text(uno.dumps(position(["blue 2, blue 3", "green 7"], "red 6", draw="red 9, yellow 8")))
    shown = run("play --resume game.json", "\n")
    assert "Press Enter for your only move: Draw\n> You draw red 9." in shown


def test_a_round_ends_with_its_standings(run, saved):
    saved.write_text(uno.dumps(position(["red 1", "green 7, green 8"], "red 6")))
    shown = run("play --resume game.json", "r1\n")
    assert shown.count("  Player 1: 2 cards left, worth 15 points. In all: 0 points\n") == 1


@attrs.frozen
class Toll(Memory):
    def cost_of(self, say, card):
        return "It costs a token."


def test_play_tells_what_a_play_costs_and_what_a_choice_means(run, saved):
    saved.write_text(uno.dumps(position(["red 1, blue 2", "blue 1"], "red 6", memory=[Note(0, Toll())])))
    shown = run("play --resume game.json")
    assert "  red 1: It costs a token." in shown and shown.count("token") == 1
    saved.write_text(uno.dumps(uno.scenario(["red flex_draw_two, red 1, red 2", 5, 5], "red 6", variant="flex")))
    assert re.search(r"  flex: .*Your power card turns red", run("play --resume game.json", "red flex draw two\n"))


def test_the_table_and_a_reverse_word_the_direction_alike(run, saved):
    saved.write_text(uno.dumps(position(["red reverse, red 1, red 2", "red 7, red 8", "red 3, red 4"], "red 6")))
    before, after = run("play --resume game.json", "red reverse\n").split("Play now goes to the right.")
    assert "Play goes to the left, from Player 0 to Player 1." in before
    assert "Play goes to the right, from Player 0 to Player 2." in after


def test_play_gives_a_hint_in_the_players_language_and_takes_a_level(run, saved):
    before = saved.read_text()
    shown = run("play --save game.json --level HARD --language de", "Tipp\nhint\n")
    assert len(re.findall(r"Deine besten Züge.*\n(  .+: \d+%\n){3}", shown)) == 2
    assert saved.read_text() == before


def test_simulate_takes_the_levels_by_name(run):
    report = json.loads(run("simulate --bots easy,normal,hard --games 2 --single-round --seed 1 --format json"))
    assert sum(bot["wins"] for bot in report["bots"]) == 2


def test_play_shows_what_a_plugin_remembers(run, saved):
    saved.write_text(uno.dumps(position(["red 1", "blue 1"], "red 6", memory=[Note(s, Task()) for s in (0, 1)])))
    shown = run("play --resume game.json")
    assert "Player 0 has a task." in shown and "Player 1 has" not in shown


def test_play_leaves_a_damaged_save_alone(run, saved):
    saved.write_text("my notes")
    assert "not valid JSON" in run("play --save game.json", status=1)
    assert saved.read_text() == "my notes"


def test_a_save_that_fails_halfway_leaves_the_old_one(run, saved, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    before = saved.read_text()
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space" in run("play --save game.json", status=1)
    assert (saved.read_text(), os.listdir()) == (before, ["game.json"])


def test_ctrl_c_leaves_cleanly(run, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert run("play --seed 1").endswith("Goodbye.\n")


@pytest.mark.parametrize(("no_color", "painted"), [("", True), ("1", False)])
def test_colours_on_a_terminal(run, saved, monkeypatch, no_color, painted):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    shown = run("play --save game.json", "\x1b[2J\n")
    assert ("\x1b[1;38" in shown, "red 1" in shown, "\x1b[2J" in shown) == (painted, True, False)


def test_simulate_gives_the_same_figures_in_each_format_and_on_a_pool(run):
    command = "simulate --games 30 --single-round --players 3 --seed =1+1"
    report = json.loads(run(f"{command} --format json"))
    assert json.loads(run(f"{command} --format json --jobs 2")) == report
    rows = {tuple(row[:3]): row[3] for row in csv.reader(io.StringIO(run(f"{command} --format csv")))}
    wins = report["bots"][0]["wins"]
    assert (rows["bots", "0 heuristic", "wins"], rows["run", "", "seed"]) == (str(wins), "'=1+1")
    assert re.search(rf"heuristic +{wins} ", run(command))


def test_simulate_finds_a_bot_in_the_current_folder(run, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    (tmp_path / "eager.py").write_text("def bot(view, rng):\n    return view.legal_actions[0]\n")
    assert re.search(r"eager:bot +\d", run("simulate --bots eager:bot,random --games 4 --single-round --jobs 2"))


def test_a_progress_bar_shows_only_on_a_terminal(capsys, monkeypatch):
    command = ["simulate", "--games", "4", "--single-round"]
    assert (main(command), capsys.readouterr().err) == (0, "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert (main(command), "4/4" in capsys.readouterr().err) == (0, True)
