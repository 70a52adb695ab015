"""Misses against false activations, as the threshold moves."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from gestured.errors import GesturedError
from gestured.evaluation.corpus import CorpusRun, tally, tally_sets
from gestured.gestures import Sensitivity

_THRESHOLDS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98)


def write_plot(run: CorpusRun, levels: Mapping[Sensitivity, float], path: Path) -> None:
    """A line for each set of gestures; the false activations are those of all the clips that hold none."""
    thresholds = sorted({*_THRESHOLDS, *levels.values()})
    false_rates, missed = [], dict[str, list[float]]()
    for threshold in thresholds:
        outcomes = run.outcomes(threshold)
        quiet = tally(outcome for outcome in outcomes if not outcome.clip.gestures)
        sets = tally_sets(outcome for outcome in outcomes if outcome.clip.gestures)
        if not (quiet.clips and sets):
            raise GesturedError("The plot needs both clips with gestures and clips without.")
        false_rates.append(quiet.false_per_hour)
        for name, total in sets.items():
            misses = sum(count for (wanted, _), count in total.confusions.items() if wanted)
            missed.setdefault(name, []).append(100 * misses / total.expected)

    figure = Figure(figsize=(8, 5), layout="constrained")
    axes = figure.subplots()
    for name, shares in missed.items():
        axes.plot(false_rates, shares, marker=".", label=name)
    for level, threshold in levels.items():
        rate = false_rates[thresholds.index(threshold)]
        axes.axvline(rate, color="grey", linestyle=":")
        axes.text(rate, 1.01, level, transform=axes.get_xaxis_transform(), horizontalalignment="center")
    axes.set(xlabel="false activations an hour", ylabel="gestures missed or mistaken, %", xlim=0, ylim=0)
    axes.legend()
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise GesturedError(f"{path}: {error}") from None
