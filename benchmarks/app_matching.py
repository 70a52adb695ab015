"""How long it takes to choose a binding among 1,000 app blocks. Run: python benchmarks/app_matching.py"""

import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

from gestured.config import describe, load

BLOCKS = 1000
CALLS = 200
# How block number n matches, and a focused window that only the last block matches.
CASES = {
    "an app each": ("match: [app{n}, org.example.Other{n}]", (f"App{BLOCKS}", "")),
    "one app, two titles each": (
        "match: firefox, title: [site {n}., page {n}.]",
        ("org.mozilla.firefox", f"A long article about something or other - Page {BLOCKS}. - Mozilla Firefox"),
    ),
}


def main() -> None:
    for name, (match, window) in CASES.items():
        blocks = (f"- {{{match.format(n=n)}, bindings: {{push: {{seek: {n}}}}}}}" for n in range(1, BLOCKS + 1))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "bindings.yaml")
            path.write_text("\n".join(("apps:", *blocks)))
            start = time.process_time()
            choose = partial(load(path).profile().bindings.actions_for, "push", *window)
            loading = time.process_time() - start
        assert describe(choose()) == f"seek +{BLOCKS} s"
        choosing = sorted(timeit.repeat(choose, timer=time.process_time, number=CALLS, repeat=9))[4] / CALLS
        print(f"{name}: {choosing * 1000:.2f} ms to choose, {loading * 1000:.0f} ms to load")


if __name__ == "__main__":
    main()
