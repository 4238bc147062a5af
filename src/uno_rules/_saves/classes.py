"""From a tag in a save to the plugin's class that it stands for."""

import contextlib

from .._model.errors import UnoError
from .._model.saveable import classes_tagged
from .._plugins.discovery import find, installed
from .format import is_core


def classes_for(tag: str) -> list[type]:
    """Return the plugins' classes that have this tag. There should be exactly one."""
    if "." in tag and not classes_tagged(tag):
        _load_installed_owner(tag)
    found = [cls for cls in classes_tagged(tag) if not is_core(cls)]
    names = {(cls.__module__, cls.__qualname__) for cls in found}
    # A module that is reloaded, or a notebook's cell that is run again, replaces its classes.
    # Those that a function makes don't replace each other.
    is_redefined = len(names) == 1 and "<locals>" not in found[0].__qualname__
    return found[-1:] if is_redefined else found


def _load_installed_owner(tag: str) -> None:
    """A lone event or action lists no plugins, so try those from the package of its class."""
    package = tag.partition(".")[0]
    for name, entry_points in installed().items():
        if any(entry.module.partition(".")[0] == package for entry in entry_points):
            with contextlib.suppress(UnoError):
                find(name)
