"""A desktop that is looked at and never touched."""

from typing import cast

from gestured.desktop import Desktop

# Not `pointer_position`: the real one would not follow `move_pointer`.
_QUESTIONS = ("name", "focused_app", "monitors", "volume", "playback", "is_playing", "finds")
_OWN_AFFAIRS = ("on_change", "delay_sleep", "close")


def dry_run(desktop: Desktop) -> Desktop:
    """Every method that is not known to be harmless does nothing, and gives None."""

    class Untouched:
        def __getattr__(self, name: str) -> object:
            return getattr(desktop, name) if name in _QUESTIONS + _OWN_AFFAIRS else lambda *_, **__: None

    return cast(Desktop, Untouched())
