"""Teaches one gesture: checks its examples, learns it with the others, tries the result, and only then stores it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gestured.hand import Track
from gestured.recognition.recognizer import Recognizer
from gestured.teaching import checks
from gestured.teaching.formats import packed_examples
from gestured.teaching.learning import learn
from gestured.teaching.lesson import Lesson, Refusal
from gestured.teaching.memory import digests_of, lessons_of, save_cache, stored_examples
from gestured.teaching.store import Store
from gestured.teaching.takes import trimmed

FEWEST_EXAMPLES, MOST_EXAMPLES = 3, 30


def teach(
    store: Store,
    name: str,
    tracks: Sequence[Track],
    model: Path | None = None,
    on_learning: Callable[[], None] = lambda: None,
) -> tuple[Lesson, int]:
    """Gives the lesson, and how many of its examples are now recognised. After a Refusal the store is unchanged."""
    tracks = [trimmed(track, number) for number, track in enumerate(tracks, 1)]
    if not FEWEST_EXAMPLES <= len(tracks) <= MOST_EXAMPLES:
        raise Refusal(f"it takes {FEWEST_EXAMPLES} to {MOST_EXAMPLES} performances, not {len(tracks)}")
    lesson = Lesson.read(name, tracks)
    examples, _ = stored_examples(store, without=name)
    others = lessons_of(examples)
    checks.require_agreement(lesson)
    checks.require_unlike_taught(lesson, others)
    plain = Recognizer(model=model)
    if plain.model.pixel_encoder:  # it cannot judge stored points
        plain = Recognizer()
    checks.require_unlike_built_in(lesson, plain)

    on_learning()
    taught = learn(sorted([*others, lesson], key=lambda each: each.name))
    checks.require_silence(lesson, taught, plain.model.thresholds["medium"])
    recognised = checks.require_recognition(lesson, others, plain.knowing(taught))

    # The cache first: a running daemon that found the examples without it would learn them again.
    save_cache(store, taught, digests_of(examples | {name: list(tracks)}))
    store.keep(name, packed_examples(tracks))
    return lesson, recognised
