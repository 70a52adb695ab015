"""The text that `gestured eval` prints."""

from collections.abc import Mapping

from gestured.evaluation.corpus import ClipEvents, grouped, tally
from gestured.evaluation.scoring import Tally
from gestured.gestures import HOLD_PALM, POSES, SLIDES


def report(
    outcomes: list[ClipEvents], known_gestures: tuple[str, ...], wakings: Mapping[str, int] | None = None
) -> str:
    """`wakings` are those of each set, if there was a wake gesture."""
    sets = grouped(outcomes, lambda outcome: outcome.clip.set)
    width = max(len("set"), *map(len, sets))
    summary = [f"{'set':<{width}}  clips  minutes  gestures  errors  tolerated  figure (95% interval)"]
    details = []
    for name, group in sets.items():
        total = tally(group)
        unknown = sorted({wanted for wanted, _ in total.pairs if wanted and wanted not in known_gestures})
        remarks = [f"woke {wakings[name]} time{'s' * (wakings[name] != 1)}"] if wakings is not None else []
        remarks += [f"{_lacking(unknown)} {', '.join(unknown)}"] if unknown else []
        summary.append(
            f"{name:<{width}}  {total.clips:5}  {total.seconds / 60:7.1f}  {total.expected:8}  {total.errors:6}  "
            f"{total.tolerated:9}  {'; '.join([_figure(total), *remarks])}"
        )
        if lines := _classes(group) + _confusions(total):
            details += ["", name, *lines]
    return "\n".join(summary + details)


def _lacking(gestures: list[str]) -> str:
    if HOLD_PALM in gestures:
        return f"only --wake {HOLD_PALM} reports"
    return "only --awake or --wake reports" if {*gestures} <= {*POSES, *SLIDES} else "the model has no"


def _figure(total: Tally) -> str:
    if total.expected:
        low, high = total.accuracy_interval
        return f"accuracy {total.accuracy:.1%} ({low:.0%} to {high:.0%})"
    low, high = total.false_per_hour_interval
    return f"false {total.false_per_hour:.1f}/h ({low:.0f} to {high:.0f})"


def _classes(outcomes: list[ClipEvents]) -> list[str]:
    """A class is charged with every error in its clips, extra events too. Clips of several classes stand together."""
    classes = grouped(outcomes, lambda outcome: " + ".join(sorted(set(outcome.clip.gestures))))
    totals = {name: tally(group) for name, group in sorted(classes.items()) if name}
    return [
        f"  {name:<22} {t.expected - t.errors:4} of {t.expected:<4} {t.accuracy:6.1%}" for name, t in totals.items()
    ]


def _confusions(total: Tally) -> list[str]:
    pairs = sorted(total.confusions.items(), key=lambda item: (-item[1], str(item[0])))
    return [f"  {count:4} x {wanted or 'nothing'} -> {got or 'nothing'}" for (wanted, got), count in pairs]
