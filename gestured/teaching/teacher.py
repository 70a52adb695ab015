"""Teaches gestures: checks their examples, learns them with the others, tries the result, and only then stores it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gestured.gestures import GESTURES
from gestured.hand import Track
from gestured.model_folder import Description
from gestured.recognition.recognizer import Recognizer
from gestured.teaching import checks
from gestured.teaching.demonstration import Demonstration, Refusal
from gestured.teaching.formats import packed_examples
from gestured.teaching.learning import learn
from gestured.teaching.memory import demonstrations_of, digests_of, save_cache, stored_examples
from gestured.teaching.store import Store
from gestured.teaching.tries import trimmed

FEWEST_EXAMPLES, MOST_EXAMPLES = 3, 30


class Learnt(NamedTuple):
    is_pose: bool
    kept: int  # examples
    recognised: int  # of those
    dropped: tuple[int, ...]  # the numbers of the odd ones, from 1


def teach(
    store: Store,
    performances: Mapping[str, Sequence[Track]],
    model: Path | None = None,
    on_learning: Callable[[], None] = lambda: None,
    awake: bool = False,
) -> dict[str, Learnt | Refusal]:
    """What came of each name. One that is refused changes nothing in the store, and holds up no other.

    With `awake`, the result is tried as it will be judged after a wake gesture.
    """
    if model and Description.read(model).encoder == "pixels":  # it cannot judge stored points
        model = None
    plain = Recognizer(model=model, awake=awake)
    stored = stored_examples(store)[0]
    older = {each.name: each for each in demonstrations_of(stored)}
    results: dict[str, Learnt | Refusal] = {}
    new, dropped = {}, {}
    for name, tracks in performances.items():
        try:
            shown, dropped[name] = _without_odd_ones(name, tracks)
            if name not in GESTURES:  # strictly: what only resembles a built-in gesture may yet be told from it
                checks.require_unlike_built_in(shown, Recognizer(model=model))
            checks.require_unlike_taught(shown, [each for each in older.values() if each.name not in performances])
            new[name] = shown
        except Refusal as refusal:
            results[name] = refusal

    if new:
        on_learning()
    while new:
        all_shown = dict(sorted((older | new).items()))
        taught = learn(list(all_shown.values()))
        recognizer, refused = plain.knowing(taught), {}
        for name, shown in new.items():
            try:
                checks.require_silence(shown, taught, plain.model.thresholds["medium"])
                others = [each for each in older.values() if each.name not in new]
                recognised = checks.require_recognition(shown, others, recognizer)
                results[name] = Learnt(shown.is_pose, len(shown.examples), recognised, dropped[name])
            except Refusal as refusal:
                results[name] = refused[name] = refusal
        if not refused:
            kept = {name: [each.track for each in shown.examples] for name, shown in new.items()}
            # The cache first: a running daemon that found the examples without it would learn them again.
            save_cache(store, taught, digests_of(stored | kept))
            for name, tracks in kept.items():
                store.keep(name, packed_examples(tracks))
            break
        new = {name: shown for name, shown in new.items() if name not in refused}
    return {name: results[name] for name in performances}


def require_count(performances: int) -> None:
    if not FEWEST_EXAMPLES <= performances <= MOST_EXAMPLES:
        raise Refusal(f"it takes {FEWEST_EXAMPLES} to {MOST_EXAMPLES} performances, not {performances}")


def _without_odd_ones(name: str, tracks: Sequence[Track]) -> tuple[Demonstration, tuple[int, ...]]:
    """And their numbers. Most of the examples must be left."""
    require_count(len(tracks))
    usable, flaws = {}, []
    for number, track in enumerate(tracks, 1):
        try:
            usable[number] = trimmed(track, number)
        except Refusal as flaw:
            flaws.append(flaw)
    if 2 * len(usable) <= len(tracks):
        raise flaws[0]
    shown = Demonstration.read(name, list(usable.values()))
    checks.require_the_right_way(shown)
    is_odd = checks.odd_examples(shown)
    kept = {number: track for (number, track), odd in zip(usable.items(), is_odd, strict=True) if not odd}
    if 2 * len(kept) <= len(tracks):
        raise Refusal("the examples disagree; make it the same way each time, and pause before and after it")
    dropped = tuple(number for number in range(1, len(tracks) + 1) if number not in kept)
    return Demonstration.read(name, list(kept.values())), dropped
