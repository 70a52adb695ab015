"""A desktop that is looked at and never touched."""

from collections.abc import Iterable

from gestured.actions import Action, DesktopAction
from gestured.desktop import Absence, App, Desktop, UnknownApp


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

    def finds(self, absence: Absence) -> bool:
        return self._desktop.finds(absence)

    def delay_sleep(self, wanted: bool) -> None:
        self._desktop.delay_sleep(wanted)

    def reset_idle_timer(self) -> None:
        pass

    def release(self) -> None:
        pass

    def close(self) -> None:
        self._desktop.close()
