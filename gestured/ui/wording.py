"""The daemon's status and reports, as lines for people."""

import time
from typing import Any

_DAY = 23 * 3600  # seconds; any further off, an hour alone would be taken for today's
_REMARKS = {
    "paused": '"gestured resume" opens the camera',
    "disarmed": 'gestures are ignored until "gestured arm", or a gesture that arms',
    "idle": 'the camera opens when "camera_when" in the bindings holds',
    "lid_closed": '"with_lid_closed: true" watches through an external camera',
    "on_battery": 'the bindings say "on_battery: false"',
}


def name_state(status: dict[str, Any]) -> str:
    if status["resumes_at"]:
        day = "%A " * (status["resumes_at"] - time.time() > _DAY)
        return time.strftime(f"paused until {day}%H:%M", time.localtime(status["resumes_at"]))
    if status["state"] == "watching" and status["wake"] and status.get("mode"):
        return f"watching, {status['mode']}"
    return {"lent": "camera lent"}.get(status["state"], status["state"].replace("_", " "))


def describe_status(status: dict[str, Any]) -> str:
    details = [f"{name} {status[name]}" for name in ("profile", "sensitivity") if status[name]]
    if status["wake"]:
        details.append(f"wakes on {status['wake']}")
    remark = status["loan"] if status["state"] == "lent" else _REMARKS.get(status["state"])
    return name_state(status) + (f" ({', '.join(details)})" if details else "") + (f"; {remark}" if remark else "")


def describe_response(response: dict[str, Any]) -> str:
    from gestured.config import describe

    where = f" in {response['app']}" if response["app"] else ""
    return f"{response['gesture']}{where}: {response['note'] or describe(response['actions'])}"


def describe_report(report: dict[str, Any]) -> str | None:
    match report["event"]:
        case "gesture":
            return describe_response(report)
        case "repeat":
            return describe_response(report | {"note": ""}) + " (held)"
        case "status" if report["state"] not in ("starting", "error"):  # each error is a problem too
            return describe_status(report)
        case "problem":
            return report["message"]
        case "reloaded":
            return f"reloaded {report['file']}"
    return None
