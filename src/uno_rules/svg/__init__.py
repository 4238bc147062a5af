"""Pictures of cards and tables, as SVG text. It needs only the standard library.

Numbers, signs and shapes are plain paths, so a loader that draws no text, such as pygame's, still
shows every card. Names are text.
"""

from ._cards import back, card
from ._table import table

__all__ = ["back", "card", "table"]
