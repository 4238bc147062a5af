"""The specification of every hook, for reading about it. A plugin needs only `hookimpl`."""

from ._plugins.hooks import *  # noqa: F403
from ._plugins.hooks import SPECS

__all__ = [*SPECS]
