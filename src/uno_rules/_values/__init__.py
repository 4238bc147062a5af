"""Frozen values: cards, actions, events, states, errors and randomness."""
