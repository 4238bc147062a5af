"""Tools for testing games and plugins: arranged positions, and the conformance check."""

from ._conformance import ConformanceError, check_variant
from ._positions import opening, position

__all__ = ["ConformanceError", "check_variant", "opening", "position"]
