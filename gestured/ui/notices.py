"""Which of the daemon's reports deserve a notice or a tone."""

from typing import Literal, NamedTuple

from gestured.config import describe
from gestured.daemon.channel import Message
from gestured.ui.wording import name_state

Tone = Literal["gesture", "armed", "disarmed"]

_ARMING: dict[tuple[str, str], Tone] = {("disarmed", "watching"): "armed", ("watching", "disarmed"): "disarmed"}
_OWN_TONE = {"gestured arm", "gestured disarm"}


class Notice(NamedTuple):
    title: str
    body: str = ""
    is_problem: bool = False  # stays longer, and is not replaced by the next gesture


class Announcer:
    """Follows the reports, of which the first is a status."""

    def __init__(self) -> None:
        self._status: Message = {}
        self._last_problem = ""
        self.tone: Tone | None = None  # for the latest report

    def notice_for(self, report: Message) -> Notice | None:
        self.tone = None
        match report["event"]:
            case "problem":
                return self._problem(report["message"])
            case "reloaded" if self._last_problem:
                self._last_problem = ""
                return Notice("gestured", "The bindings are loaded.", is_problem=True)
            case "status":
                before, self._status = self._status, report
                if not before:
                    return self._problem("\n".join(report["problems"]))
                return self._news(*_about_state(before, report))
            case "gesture":
                return self._news(*_about_gesture(report, self._status))
        return None

    def _problem(self, message: str) -> Notice | None:
        self._last_problem = message
        return Notice("gestured has a problem", message, is_problem=True) if message else None

    def _news(self, notice: Notice | None, tone: Tone | None) -> Notice | None:
        self.tone = tone if self._status["sound"] else None
        return notice if self._status["notices"] else None


def _about_state(before: Message, status: Message) -> tuple[Notice | None, Tone | None]:
    if tone := _ARMING.get((before["state"], status["state"])):
        return Notice(f"gestured is {tone}"), tone
    if status["state"] == "paused" and name_state(status) != name_state(before):
        return Notice(f"gestured is {name_state(status)}"), None
    if before["state"] == "paused" != status["state"]:
        return Notice("gestured has resumed"), None
    return None, None


def _about_gesture(report: Message, status: Message) -> tuple[Notice | None, Tone | None]:
    """One that did nothing gets neither: it may well have been an accident."""
    if report["actions"]:
        tone: Tone | None = None if _OWN_TONE & set(report["actions"]) else "gesture"
        return Notice(report["gesture"], describe(report["actions"])), tone
    if report["gesture"] == status["wake"] and status["state"] == "watching":
        return Notice(report["gesture"], report["note"]), "armed"
    return None, None
