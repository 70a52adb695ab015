"""Sets real and simulated strokes side by side, and lists the real ones that no simulated one resembles.

usage: python benchmarks/stroke_styles.py LABELS.csv [--people 400]

Both kinds are measured from hand tracks by the same code. Lengths are in palm lengths and angles in degrees.
"""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from gestured.capture.tracks import read_track
from gestured.evaluation.labels import read_labels
from gestured.gestures import GESTURES, mirrored
from gestured.hand import MIDDLE, WRIST, palm_axes, palm_centre, palm_length, reach_of_fingers
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting, random_manner
from gestured.simulation.tracking_errors import tracked
from gestured.teaching.stroke_finding import find_stroke, tips_path, turn_so_far

# Each measure, and the difference in it that makes another style.
MEASURES = {
    "across": 0.8,
    "down": 0.8,
    "tips": 1.0,
    "growth": 0.25,
    "seconds": 0.3,
    "turn": 25,
    "tilt": 30,
    "facing": 0.4,
    "length": 0.3,
    "out": 1.5,
    "out after": 1.5,
    "pause": 0.6,
    "way back": 0.7,
}
STILL = 0.35  # palm lengths


def measured(gesture, time, points):
    """Left and clockwise are folded onto their mirror images, so a style is counted once."""
    if mirrored(gesture) < gesture:
        gesture, points = mirrored(gesture), points * (-1, 1, 1)
    if not (stroke := find_stroke(gesture, time, points)):
        return None
    seen = ~np.isnan(points[:, WRIST, 0])
    time, points = time[seen], points[seen]
    first, last = max(time.searchsorted(stroke.start) - 1, 0), min(time.searchsorted(stroke.end), len(time) - 1)
    size, tips, turn = palm_length(points), tips_path(points), turn_so_far(points)
    across, down = (palm_centre(points[last]) - palm_centre(points[first])) / np.median(size)
    along = (points[first, MIDDLE[0]] - points[first, WRIST])[:2] / size[first]
    tilt = np.degrees(np.arctan2(along[0], -along[1]))
    if mirrored(gesture) == gesture:
        across, tilt, turn = abs(across), abs(tilt), np.abs(turn - turn[first])
    moved = np.linalg.norm(tips - tips[first], axis=1)
    out = (reach_of_fingers(points) > 1.35).sum(axis=1)
    return gesture, [
        across,
        down,
        moved[last],
        np.log(size[last] / size[first]),
        stroke.end - stroke.start,
        np.degrees(turn[last] - turn[first]),
        tilt,
        abs(np.linalg.det(palm_axes(points[first]))) / size[first] ** 2,
        np.linalg.norm(along),
        out[first],
        out[last],
        min(time[first] - time[np.append(0, np.flatnonzero(moved[:first] > STILL))[-1]], 0.6),
        1 - moved[last:][time[last:] < time[last] + 1.2].min() / max(moved[last], STILL),
    ]


def simulated(gesture, number):
    dice = Dice(f"styles/{gesture}/{number}")
    recording = Episode(dice, Setting.random(dice)).gesture(gesture, random_manner(dice)).rest().record()
    track, stroke = tracked(recording, dice), recording.strokes[0]
    near = (track.time > stroke.start - 0.6) & (track.time < stroke.end + 1.2)
    return measured(gesture, track.time[near], track.points[near])


def real(labels):
    read = cache(read_track)
    for clip in read_labels(labels):
        if clip.file.suffix == ".npz" and len(clip.gestures) == 1 and clip.gestures[0] in GESTURES:
            track = read(clip.file)
            inside = (track.time >= clip.start) & (track.time <= clip.end)
            if result := measured(clip.gestures[0], track.time[inside], track.points[inside]):
                yield result[0], clip.person if clip.set.startswith(("licensed", "strangers")) else clip.set, result[1]


def row(name, values):
    spans = zip(*np.percentile(values, (10, 50, 90), axis=0), MEASURES.values(), strict=True)
    cells = (" ".join(f"{value:.{0 if unit > 1 else 1}f}" for value in span) for *span, unit in spans)
    return f"  {name[:17]:<17}{len(values):>4} " + "".join(f"|{cell:<14}" for cell in cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--people", type=int, default=400, help="simulated for each gesture")
    arguments = parser.parse_args()
    strokes, units, names = list(real(arguments.labels)), np.array(list(MEASURES.values())), list(MEASURES)
    made_up = list(filter(None, (simulated(name, n) for name in GESTURES for n in range(arguments.people))))
    strange = 0
    print(f"{'10th, 50th, 90th centile':<24}" + "".join(f"|{name:<14}" for name in MEASURES))
    for gesture in sorted({stroke[0] for stroke in strokes}):
        ours = np.array([values for name, values in made_up if name == gesture])
        print(gesture, row("simulated", ours), sep="\n")
        for who in sorted({who for name, who, _ in strokes if name == gesture}):
            theirs = np.array([values for *key, values in strokes if key == [gesture, who]])
            apart = (theirs[:, None] - ours) / units
            nearest = apart[range(len(theirs)), np.abs(apart).max(axis=2).argmin(axis=1)]
            gaps = Counter(names[np.abs(each).argmax()] for each in nearest if np.abs(each).max() > 1)
            strange += gaps.total()
            print(row(who, theirs), f"unlike any: {gaps.total()}", *(f"{name} {n}" for name, n in gaps.most_common(2)))
    print(f"{strange} of {len(strokes)} real strokes resemble no simulated one")


if __name__ == "__main__":
    main()
