"""Checks of a desktop that send no input. Each says what it found, or raises with the mend."""

from gestured.actions import Volume
from gestured.desktop.desktop import Desktop
from gestured.desktop.values import DesktopError, UnknownApp


def _input(desktop: Desktop) -> str:
    desktop.connect_input()
    permission = desktop.parts().permission
    return f"{desktop.name}; {permission.describe()}" if permission else desktop.name


def _focus(desktop: Desktop) -> str:
    app = desktop.focused_app()
    if isinstance(app, UnknownApp):
        raise DesktopError(app.reason)
    return f'the focused app is "{app.name}"' if app.name else "no named window has the focus"


def _media(desktop: Desktop) -> str:
    try:
        return desktop.parts().media.describe_players()
    except DesktopError as error:
        raise DesktopError(f"{error}\nstart gestured from inside your desktop session") from error


def _volume(desktop: Desktop) -> str:
    if reason := desktop.obstacle(Volume(1)):
        raise DesktopError(reason)
    return desktop.parts().media.describe_volume()


def _lock(desktop: Desktop) -> str:
    return desktop.parts().screen.describe_locks()


CHECKS = {"input": _input, "focus": _focus, "media": _media, "volume": _volume, "lock": _lock}
