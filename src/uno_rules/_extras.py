"""Saying which extra to install, when a module's imports are missing."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needing(module: str, extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        cure = f'Install uno-rules with its extra {extra!r}: in a clone, pip install ".[{extra}]"'
        raise ModuleNotFoundError(
            f"{module} needs {error.name}. {cure}", name=error.name
        ) from error
