"""`uno-rules check` on plugins that aren't installed."""

import sys

import pytest

from uno_rules.cli import main

QUICK = ["--games", "1", "--single-round", "--hand-size", "2"]
MODULE = """
import threading
from uno_rules import Info, hookimpl

TEST_IS_OVER = threading.Event()

@hookimpl
def uno_info():
    return Info("homely", "An edition.", kind="variant", base="classic")

class Calm:
    @hookimpl
    def uno_card_points(self):
        return 1

class Sized(Calm):
    def __init__(self, size):
        self.size = size


class Loops:
    @hookimpl
    def uno_round_started(self):
        TEST_IS_OVER.wait()
        raise SystemExit
"""


@pytest.fixture(autouse=True)
def local_module(tmp_path, monkeypatch):
    (tmp_path / "my_rules.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    if module := sys.modules.pop("my_rules", None):
        module.TEST_IS_OVER.set()


@pytest.mark.parametrize(
    ("names", "start"),
    [(["my_rules:"], "homely: every"), (["my_rules:Calm", "--variant", "my_rules:"], "homely + ")],
)
def test_a_local_plugin_is_checked(names, start, capsys):
    assert main(["check", *names, *QUICK]) == 0
    out, err = capsys.readouterr()
    assert out.startswith(start)
    assert err == ""


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["my_rules:Sized"], 2, "Name an instance"),
        (["my_rules:missing"], 2, "can't be imported"),
        (["my_rules:Loops", "--time-limit", "0.5"], 1, "Loops.uno_round_started (my_rules.py"),
    ],
)
def test_what_is_wrong_is_said(arguments, status, words, capsys):
    assert main(["check", *arguments, *QUICK]) == status
    assert words in capsys.readouterr().err


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["check", "pocket_pizza", *QUICK])
    err = capsys.readouterr().err
    assert "] 0/1" in err
    assert "#] 1/1" in err
