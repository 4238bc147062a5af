"""Six printed editions of UNO, each a plugin for uno-rules."""
