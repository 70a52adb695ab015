"""Checks of a desktop that send no input. Each says what it found, or raises with the mend."""

from gestured.actions import Volume
from gestured.desktop.protocols import DesktopError, UnknownApp
from gestured.desktop.session import Session


def _input(desktop: Session) -> str:
    desktop.connect_input()
    permission = desktop.parts().permission
    return f"{desktop.name}; {permission.describe()}" if permission else desktop.name


def _focus(desktop: Session) -> str:
    app = desktop.focused_app()
    if isinstance(app, UnknownApp):
        raise DesktopError(app.reason)
    return f'the focused app is "{app.name}"' if app.name else "no named window has the focus"


def _media(desktop: Session) -> str:
    try:
        return desktop.parts().media.describe_players()
    except DesktopError as error:
        raise DesktopError(f"{error}\nstart gestured from inside your desktop session") from error


def _volume(desktop: Session) -> str:
    if reason := desktop.obstacle(Volume(1)):
        raise DesktopError(reason)
    return desktop.parts().media.describe_volume()


def _lock(desktop: Session) -> str:
    return desktop.parts().screen.describe_locks()


CHECKS = {"input": _input, "focus": _focus, "media": _media, "volume": _volume, "lock": _lock}
