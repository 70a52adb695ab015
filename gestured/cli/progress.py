"""Progress of long work, on standard error, so that results can be piped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 20  # a log is not told of work that is over sooner


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Gives a function that is told how much more is done. A terminal gets a bar; a log gets a line every tenth."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    live = console.is_terminal
    with Progress(console=console, transient=True, disable=not live, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(description), total=total)

        def advance(amount: float) -> None:
            before = bar.tasks[0].percentage // 10
            bar.advance(task, amount)
            if not live and bar.tasks[0].percentage // 10 > before and (bar.tasks[0].elapsed or 0) > _QUIET_SECONDS:
                print(f"{description}: {bar.tasks[0].percentage:.0f}%", file=sys.stderr)

        yield advance
