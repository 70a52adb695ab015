"""The tray and the notices: they show the daemon's state, and send it commands."""
