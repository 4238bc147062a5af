"""Two plugins for uno-rules, written as any outsider would."""
