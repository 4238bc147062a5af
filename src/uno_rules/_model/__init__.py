"""The frozen values that all else is made of: cards, actions, events and errors."""
