"""Learns the gestures whose tries were missed, shows the result, and can take it back."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from gestured.errors import GesturedError
from gestured.recognition.taught import Taught
from gestured.teaching.demonstration import Refusal
from gestured.teaching.memory import Memory
from gestured.teaching.store import Store
from gestured.teaching.teacher import Learnt, teach
from gestured.ui.captions import name_gesture
from gestured.ui.guide.step import Card, Choice, Prompt, Row, Step
from gestured.ui.guide.tries import TriesStep
from gestured.ui.window.sight import Sight
from gestured.ui.window.watcher import Watcher


class FittingStep(Step):
    """It works in the background, so that the picture stays alive."""

    name = "Fitting"

    def __init__(self, watcher: Watcher, store: Store, tries: Sequence[TriesStep]) -> None:
        self._watcher, self._store, self._tries = watcher, store, tries
        self.results: dict[str, Learnt | Refusal] = {}
        self._before: dict[str, bytes | None] = {}
        self._work: Future[Taught | None] | None = None
        self._problem = ""
        self._is_undoing = False

    @property
    def fitted(self) -> list[str]:
        return [name for name, result in self.results.items() if isinstance(result, Learnt)]

    def begin(self) -> None:
        """The tries that were all recognised are learnt too, or the user's hand would pass for the fitted gestures."""
        tried = {step.gesture: step.tracks for step in self._tries if step.is_complete}
        fine = [step.gesture for step in self._tries if all(step.hits)]
        settings = self._watcher.settings

        def fit() -> None:
            self._before = {name: self._store.content(name) for name in tried}
            results = teach(self._store, tried, settings.model, awake=bool(settings.wake))
            self.results = {
                name: each for name, each in results.items() if isinstance(each, Learnt) or name not in fine
            }

        if tried.keys() - fine:
            self._start(fit)
        else:
            self.end()

    def see(self, sight: Sight) -> None:
        self.miss_frames()

    def miss_frames(self) -> None:
        if self._work and self._work.done():
            self.wait()

    def wait(self) -> None:
        """For the work in the background, if there is any."""
        work, self._work = self._work, None
        try:
            if work:
                self._watcher.adopt(self._watcher.settings, work.result())
                self.is_over = self._is_undoing
        except GesturedError as error:
            self._problem = str(error)

    def card(self) -> Card:
        rows = tuple(self._row(step) for step in self._tries if step.is_complete)
        if self._work:
            doing = "Taking it back…" if self._is_undoing else "Learning…"
            text = "gestured learns the gestures that it missed from the tries that you have just made."
            return Card("Fitting it to you", text, Prompt(doing, "This takes a few seconds."), rows=rows)
        refused = [(name, why) for name, why in self.results.items() if isinstance(why, Refusal)]
        prompt = Prompt("Your way counts too, from now on", '"gestured forget" can take it back later.', "good")
        if self._problem:
            prompt = Prompt("That could not be saved", self._problem, "warning")
        elif refused:
            name, why = refused[0]
            prompt = Prompt(f"{name_gesture(name).text} was not learnt", f"{str(why).capitalize()}.", "warning")
        if not self.fitted or self._problem:
            return Card(
                "Not fitted",
                '"gestured calibrate" lets you try again.',
                prompt,
                rows=rows,
                yes=Choice("Go on", self.end),
            )
        text = "Only the points of your hand are kept, and no picture."
        return Card(
            "Fitted to you", text, prompt, rows=rows, yes=Choice("Keep", self.end), no=Choice("Undo", self._undo)
        )

    def report(self) -> Iterator[str]:
        """What came of each gesture that was tried, for a terminal."""
        for step in self._tries:
            seen = f"{step.gesture}: {sum(step.hits)} of {len(step.hits)} tries were recognised"
            if isinstance(result := self.results.get(step.gesture), Learnt):
                yield f'{seen}, and your way is now learnt; "gestured forget {step.gesture}" takes that back.'
            elif step.hits:
                yield f"{seen}; it was not learnt: {result}" if result else f"{seen}."
        if self._problem:
            yield self._problem

    def _row(self, step: TriesStep) -> Row:
        title, result, seen = name_gesture(step.gesture).text, self.results.get(step.gesture), sum(step.hits)
        if isinstance(result, Learnt) and not all(step.hits):
            return Row(title, f"{seen} of {len(step.hits)}, now {result.recognised} of {result.kept}", "good")
        note = f"{seen} of {len(step.hits)}"
        return Row(title, note, "good" if all(step.hits) else "plain" if self._work else "warning")

    def _undo(self) -> None:
        def undo() -> None:
            for name in self.fitted:
                self._store.restore(name, self._before[name])
            self.results = {}

        self._is_undoing = True
        self._start(undo)

    def _start(self, change: Callable[[], None]) -> None:
        def work() -> Taught | None:
            change()
            memory = Memory(self._store)
            memory.refresh()
            return memory.taught

        pool = ThreadPoolExecutor(1)
        self._work = pool.submit(work)
        pool.shutdown(wait=False)
