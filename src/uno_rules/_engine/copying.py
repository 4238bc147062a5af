"""Copying a game's fields quickly."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

_T = TypeVar("_T")


def copier(cls: type[_T], names: Iterable[str], cleared: Iterable[str] = ()) -> Callable[[Any], _T]:
    """A function that makes a ``cls`` with these attributes of its argument.

    It is generated as attrs generates ``__init__``, because a loop would slow a step by half.
    """
    lines = ["def copy(source):", "    target = new(cls)"]
    lines += [f"    target.{name} = source.{name}" for name in names]
    lines += [f"    target.{name} = None" for name in cleared]
    lines += ["    return target"]
    namespace: dict[str, Any] = {"new": object.__new__, "cls": cls}
    exec(compile("\n".join(lines), f"<copier for {cls.__name__}>", "exec"), namespace)
    copy: Callable[[Any], _T] = namespace["copy"]
    return copy
