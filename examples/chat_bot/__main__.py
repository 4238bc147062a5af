"""Run the bot: python examples/chat_bot [--telegram | --discord] [FOLDER_FOR_SAVES]"""

import argparse
import contextlib
import importlib
import os
import sys
from pathlib import Path

if not __package__:  # it was run as a folder, so Python doesn't know the package yet
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from chat_bot import console
from chat_bot.store import Store

parser = argparse.ArgumentParser(prog="chat_bot", description=console.USAGE)
about = "where to keep games between runs (default: %(default)s)"
parser.add_argument("folder", nargs="?", type=Path, default=Path("uno-chats"), help=about)
services = parser.add_mutually_exclusive_group()
for name in ("telegram", "discord"):
    about = f"run on {name.title()}, with the token in {name.upper()}_TOKEN"
    services.add_argument(f"--{name}", dest="service", action="store_const", const=name, help=about)
arguments = parser.parse_args()

if arguments.service is None:
    console.run(Store(arguments.folder))
elif token := os.environ.get(variable := f"{arguments.service.upper()}_TOKEN", "").strip():
    service = importlib.import_module(f"chat_bot.{arguments.service}_bot")
    with contextlib.suppress(KeyboardInterrupt):
        service.run(token, Store(arguments.folder))
else:
    parser.error(f"Put the bot's token in the environment variable {variable}.")
