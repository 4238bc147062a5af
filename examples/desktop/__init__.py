"""A desktop game in pygame-ce, to copy. See docs/desktop.md."""
