"""The machine that plays. Start reading at `step.py`."""
