"""The finished rule set, which keeps the answers that its plugins gave."""
