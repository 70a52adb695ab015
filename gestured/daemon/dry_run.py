"""A desktop that is looked at and never touched."""

from collections.abc import Iterable

from gestured.actions import Action, DesktopAction
from gestured.desktop import App, Desktop, UnknownApp


class DryRun:
    def __init__(self, desktop: Desktop) -> None:
        self.name = desktop.name
        self._desktop = desktop

    def obstacle(self, action: Action) -> str | None:
        return None

    def prepare(self, actions: Iterable[Action]) -> None:
        pass

    def perform(self, action: DesktopAction, gesture: str = "", app: str = "") -> None:
        pass

    def focused_app(self) -> App | UnknownApp:
        return self._desktop.focused_app()

    def is_locked(self) -> bool:
        return self._desktop.is_locked()

    def reset_idle_timer(self) -> None:
        pass

    def release(self) -> None:
        pass

    def close(self) -> None:
        self._desktop.close()
