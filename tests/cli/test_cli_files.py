"""No command loses a file, and none ends in a traceback."""

import os
import stat
import subprocess
import sys
import threading

import pytest

import uno_rules as uno
from uno_rules.cli import _files, _terminal, main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these need a POSIX shell and its files")
DEMO = ["demo", "--single-round", "--seed"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def shell(command):
    command = command.replace("uno-rules", f"{sys.executable} -m uno_rules")
    return subprocess.run(["bash", "-c", command], capture_output=True, text=True, check=False, timeout=60)


def test_the_record_is_written_even_if_nobody_reads_the_narration(folder):
    shell("uno-rules demo --variant no_mercy --seed 1 --record g.json | head -1")
    assert [*uno.loads((folder / "g.json").read_text(), uno.Record).replay()][-1].is_over


@pytest.mark.parametrize("content", [uno.dumps(uno.new_game(2)), "my notes"], ids=["save", "notes"])
def test_a_record_never_replaces_another_kind_of_file(folder, capsys, content):
    (folder / "g.json").write_text(content)
    assert main([*DEMO, "1", "--record", "g.json"]) == 1
    assert "is not a record" in capsys.readouterr().err
    assert (folder / "g.json").read_text() == content


def test_an_earlier_record_is_kept_beside_the_new_one(folder, capsys):
    main([*DEMO, "1", "--record", "g.json"])
    first = (folder / "g.json").read_text()
    main([*DEMO, "1", "--record", "g.json"])
    assert os.listdir() == ["g.json"]
    main([*DEMO, "2", "--record", "g.json"])
    assert "now in g-2.json" in capsys.readouterr().err
    assert (folder / "g-2.json").read_text() == first != (folder / "g.json").read_text()


def test_two_games_on_one_file_both_survive(folder, capsys):
    first, second = _files.SaveFile(folder / "g.json"), _files.SaveFile(folder / "g.json")
    for file, text in [(first, "one"), (second, "two"), (first, "one more"), (second, "two more")]:
        file.write(text)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"g.json": "one more", "g-2.json": "two more"}
    assert capsys.readouterr().err.count("g-2.json") == 1


def test_a_pipe_is_written_to_and_stays_a_pipe(folder):
    os.mkfifo("pipe")
    heard = []
    reader = threading.Thread(target=lambda: heard.append((folder / "pipe").read_text()), daemon=True)
    reader.start()
    assert main([*DEMO, "1", "--record", "pipe"]) == 0
    reader.join(10)
    assert uno.loads(heard[0], uno.Record).actions
    assert stat.S_ISFIFO(os.stat("pipe").st_mode)


def test_the_mode_and_a_link_are_kept(folder):
    (folder / "real.json").write_text("old")
    (folder / "real.json").chmod(0o664)
    (folder / "link.json").symlink_to("real.json")
    _files.SaveFile(folder / "link.json", b"old").write("new")
    assert (folder / "real.json").read_text() == "new"
    assert stat.S_IMODE((folder / "real.json").stat().st_mode) == 0o664
    assert sorted(os.listdir()) == ["link.json", "real.json"]


def test_a_new_file_is_private_and_a_failed_write_leaves_the_old_one(folder, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    file = _files.SaveFile(folder / "g.json")
    file.write("old")
    assert stat.S_IMODE(file.path.stat().st_mode) == 0o600
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="can't be written: No space"):
        file.write("new")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"g.json": "old"}


def test_a_file_that_appears_during_a_write_is_kept(folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: (folder / "g.json").write_text("theirs"))
    _files.SaveFile(folder / "g.json").write("ours")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"g.json": "theirs", "g-2.json": "ours"}


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("uno-rules play <&-", "standard input is closed"),
        ("uno-rules list >&-", "standard output is closed"),
        (r"uno-rules demo --seed $'\xff'", "bytes that are no text"),
        ("ln -s a b; ln -s b a; uno-rules demo --record a", "symbolic links"),
        ("ln -s a b; ln -s b a; uno-rules play --save a", "symbolic links"),
        ("uno-rules simulate --bots fatal:bot,random --games 4 --jobs 2", "worker process was killed"),
    ],
)
def test_a_failure_is_one_line(folder, command, says):
    (folder / "fatal.py").write_text("import os\ndef bot(view, rng):\n    os.kill(os.getpid(), 9)\n")
    done = shell(command)
    assert done.returncode in (1, 2)
    assert says in done.stderr
    assert done.stderr.count("\n") == 1


def test_windows_has_a_clear_limit_on_jobs_and_no_paint_in_the_old_console(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["simulate", "--jobs", "62"]) == 2
    assert "from 1 to 61" in capsys.readouterr().err
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("WT_SESSION", raising=False)
    monkeypatch.delenv("TERM_PROGRAM", raising=False)
    paint = _terminal.painter(uno.make_rules())
    assert paint(uno.Card("red", "5"), "red 5") == "red 5"
    monkeypatch.setenv("WT_SESSION", "1")
    assert "\x1b" in paint(uno.Card("red", "5"), "red 5")


def test_names_with_joiners_are_shown_as_they_are(capsys):
    names = ["👩\u200d🚀", "نیک\u200cپور"]
    main([*DEMO, "1", "--players", ",".join(names)])
    shown = capsys.readouterr().out
    assert all(name in shown for name in names)
    assert "\\u" not in shown
