"""The practice window. Only `gestured practice` imports this, so the daemon never loads pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
