"""The tags and keys of saves don't follow the code's own names."""

import json

import attrs
import describe_saves
import pytest
from support import FIXTURES, ROOT

import uno_rules as uno
import uno_rules.hosting  # it brings the tags of rooms and chats
from uno_rules._model.saveable import classes_tagged, plugin_tag
from uno_rules._saves import codec, migrations
from uno_rules._saves.format import FORMAT, format_of
from uno_rules.effects import Saveable
from uno_rules.hosting import Room

WITH_ROOMS = format_of(Room)
PINNED = WITH_ROOMS.pinned
KEY_FILES = [FIXTURES / "format_1_keys.json", *sorted(FIXTURES.glob("releases/*/keys.json"))]


def descendants(cls):
    for child in cls.__subclasses__():
        yield child
        yield from descendants(child)


@pytest.mark.parametrize("path", KEY_FILES, ids=lambda path: path.relative_to(FIXTURES).as_posix())
def test_every_released_tag_keeps_its_keys(path):
    uno.available()
    for tag, keys in json.loads(path.read_text("utf-8")).items():
        assert tag in PINNED or classes_tagged(tag), f"The released tag {tag} is gone."
        cls = PINNED[tag][0] if tag in PINNED else classes_tagged(tag)[-1]
        saved_tag, fields = codec.layout(cls, WITH_ROOMS)
        assert saved_tag == tag
        assert set(keys.split()) <= set(fields)


def test_every_value_of_the_library_is_pinned_with_all_its_fields():
    names = {cls.__name__ for cls in descendants(Saveable) if cls.__module__.startswith("uno_rules._")}
    assert names - {cls.__name__ for cls, _ in PINNED.values()} == {
        "Decision",
        "Asking",
        "AskingForPlay",
        "CheckedEffect",
        "Verb",
    }  # never saved as such
    for cls, _ in PINNED.values():
        saved = [field.attribute for field in codec.layout(cls, WITH_ROOMS)[1].values()]
        assert {field.name for field in saved} >= {field.name for field in attrs.fields(cls) if field.init and field.eq}


def test_every_value_of_a_built_in_plugin_is_pinned():
    uno.available()
    for cls in descendants(Saveable):
        if cls.__module__.startswith(("uno_rules.variants", "uno_rules.house_rules")):
            assert vars(cls)["saved_as"] == plugin_tag(cls)


@attrs.frozen
class Moved(uno.Event):
    saved_as = "old_home.OldName"
    renamed: int = attrs.field(alias="old_key")


def test_a_plugins_class_can_move_and_rename_a_field():
    text = uno.dumps(Moved(3))
    assert json.loads(text)["data"] == {"type": "old_home.OldName", "seen_by": None, "old_key": 3}
    assert uno.loads(text, uno.Event).renamed == 3


def test_a_class_of_the_library_is_saved_alike_wherever_it_lives(monkeypatch):
    before = uno.dumps(uno.Draw(0))
    # From Python 3.13 on, setting a class's module deletes its line number, so have that put back too.
    monkeypatch.setattr(uno.Draw, "__firstlineno__", 0, raising=False)
    monkeypatch.setattr(uno.Draw, "__module__", "somewhere.else")
    codec.layout.cache_clear()
    assert uno.dumps(uno.Draw(0)) == before


def test_every_older_format_has_its_migration():
    assert sorted(migrations.MIGRATIONS) == list(range(1, FORMAT))


def test_migrations_run_in_order_and_from_the_inside_out(monkeypatch):
    seen = []
    steps = {version: lambda record, version=version: seen.append((version, record["type"])) for version in (7, 8)}
    monkeypatch.setattr(migrations, "MIGRATIONS", steps)
    migrations.migrate({"type": "Outer", "parts": [{"type": "Inner"}, {"card": "red 5"}]}, 7)
    assert seen == [(7, "Inner"), (7, "Outer"), (8, "Inner"), (8, "Outer")]


@pytest.mark.parametrize("name", describe_saves.FILES)
def test_the_shipped_descriptions_follow_the_classes(name):
    """If this fails, run: python tools/describe_saves.py"""
    assert (ROOT / "src/uno_rules" / name).read_text("utf-8") == describe_saves.FILES[name]()
