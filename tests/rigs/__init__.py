"""Real desktops, players and sound servers that run headless, each in a private session."""
