"""LaTeX, which is rewritten in place: its commands, environments and mathematics stay as they are."""
