"""The rules that every edition shares. `step` has the overview and the invariants."""
