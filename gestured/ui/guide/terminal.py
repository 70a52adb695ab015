"""Shows a guide as lines of text, where there is no display."""

from collections.abc import Iterable

import numpy as np

from gestured.ui.guide.guide import Guide
from gestured.ui.window.watcher import Watcher


def follow_in_terminal(guide: Guide, frames: Iterable[tuple[float, np.ndarray]], watcher: Watcher) -> None:
    """Until it is over, or the frames end. Whatever it offers is accepted."""
    said: dict[str, object] = {}

    def say() -> None:
        if guide.is_over:
            return
        card = guide.card()
        if said.get("title") != card.title:
            print(f"\n{card.title}. {card.text}")
        if said.get("message") != (key := (card.title, card.tries, card.prompt.headline)):
            print(f"{card.prompt.headline}. {card.prompt.detail}".replace("….", "…").strip(), flush=True)
        said.update(title=card.title, message=key)
        guide.choose(1)

    say()
    for time, picture in frames:
        guide.see(watcher.see(picture, time))
        say()
        if guide.is_over:
            return
    guide.miss_frames()
    say()
