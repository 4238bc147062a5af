"""Giving each of several wishes a card of its own (bipartite matching)."""

from collections.abc import Sequence


def assign(candidates: Sequence[Sequence[int]]) -> dict[int, int]:
    """Map as many wishes as possible to distinct candidates. Earlier ones are preferred."""
    holders: dict[int, int] = {}

    def place(wish: int, tried: set[int]) -> bool:
        free = next((card for card in candidates[wish] if card not in holders), None)
        if free is not None:
            holders[free] = wish
            return True
        for card in candidates[wish]:
            if card not in tried:
                tried.add(card)
                if place(holders[card], tried):
                    holders[card] = wish
                    return True
        return False

    for wish in range(len(candidates)):
        place(wish, set())
    return {wish: card for card, wish in holders.items()}
