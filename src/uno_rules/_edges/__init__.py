"""Where games meet the outside: views, saves, typed text and narration."""
