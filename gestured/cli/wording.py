"""The daemon's status and reports, as lines for people."""

from typing import Any

_WAY_OUT = {"paused": '; "gestured resume" opens the camera', "disarmed": "; gestures are ignored"}


def describe_status(status: dict[str, Any]) -> str:
    details = [f"{name} {status[name]}" for name in ("profile", "sensitivity") if status[name]]
    if status["wake"]:
        details.append(f"woken by {status['wake']}")
    return status["state"] + (f" ({', '.join(details)})" if details else "") + _WAY_OUT.get(status["state"], "")


def describe_plan(plan: dict[str, Any]) -> str:
    from gestured.config import describe

    where = f" in {plan['app']}" if plan["app"] else ""
    return f"{plan['gesture']}{where}: {plan['note'] or describe(plan['actions'])}"


def describe_report(report: dict[str, Any]) -> str | None:
    match report["event"]:
        case "gesture":
            return describe_plan(report)
        case "status" if report["state"] not in ("starting", "error"):  # each error is a problem too
            return describe_status(report)
        case "problem":
            return report["message"]
        case "reloaded":
            return f"reloaded {report['file']}"
    return None
