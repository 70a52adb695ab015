"""What Windows and macOS share: input through pynput, and media actions as media keys."""
