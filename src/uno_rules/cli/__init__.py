"""The command `uno-rules`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from .._model.errors import SetupError, UnoError
from . import _cards, _inspect, _play, _simulate, _watch
from ._terminal import warn

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status: 0, 1 for a failure, or 2 for wrong arguments."""
    parser = argparse.ArgumentParser("uno-rules", description="Play, inspect and simulate UNO.")
    parser.add_argument("--version", action="version", version=f"uno-rules {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (_watch, _play, _inspect, _cards, _simulate):
        module.add_commands(commands)
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and argv is None:
            stream.reconfigure(errors="replace")
    try:
        if sys.stdout is None:
            raise OSError("The standard output is closed, so nothing can be shown.")
        arguments = parser.parse_args(argv)
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `uno-rules demo | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UnoError, OSError) as error:
        warn(str(error))
        return 2 if isinstance(error, SetupError) else 1
    except KeyboardInterrupt:
        return 130
    return 0
