"""labels.csv: which gestures each clip of a recording holds."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gestured.capture.files import require_content
from gestured.errors import GesturedError

_REQUIRED = ("set", "file", "start", "end", "gestures")


@dataclass(frozen=True)
class Clip:
    set: str
    file: Path
    start: float
    end: float
    gestures: tuple[str, ...]  # the expected events, in order
    tolerated: tuple[str, ...] = ()  # events that are dropped before scoring
    person: str = ""  # empty if unknown
    trainable: bool = True


@contextmanager
def csv_rows(path: Path) -> Iterator[Iterator[list[str]]]:
    """The rows that are not blank. A ValueError in the block is reported with the line that it had reached."""
    require_content(path)
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GesturedError(f"{path}: not UTF-8 text; save it as CSV UTF-8") from None
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)  # spreadsheets differ by country
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
    except (ValueError, csv.Error) as error:
        raise GesturedError(f"{path}:{reader.line_num}: {error}") from None


def read_labels(path: Path) -> list[Clip]:
    with csv_rows(path) as rows:
        header = [name.lower() for name in next(rows, [])]
        if wrong := [name for name in _REQUIRED if header.count(name) != 1]:
            raise ValueError(f'the first row must name the column "{wrong[0]}" once')
        clips = [_clip(header, row, path.parent) for row in rows]
    if not clips:
        raise GesturedError(f"{path}: there are no clips under the first row")
    starts = set()
    for clip in clips:
        if (clip.file, clip.start) in starts:
            raise GesturedError(f"{path}: two clips of {clip.file.name} start at {clip.start:g}")
        starts.add((clip.file, clip.start))
    return clips


def _clip(header: list[str], row: list[str], folder: Path) -> Clip:
    if any(row[len(header) :]):
        raise ValueError(f"{len(row)} cells under {len(header)} columns")
    cells = dict(zip(header, row, strict=False))
    if empty := [name for name in ("set", "file") if not cells.get(name)]:
        raise ValueError(f'"{empty[0]}" is empty')
    start, end = _seconds(cells, "start"), _seconds(cells, "end")
    if end <= start:
        raise ValueError(f"the clip ends at {end:g}, which is not after its start at {start:g}")
    file = folder / cells["file"].replace("\\", "/")
    gestures, tolerated = _names(cells, "gestures"), _names(cells, "tolerated")
    person = cells.get("person") or cells.get("source", "")  # nobody is taken to appear in two sources
    trainable = cells.get("trainable", "").lower() in ("", "yes", "y", "true", "1")
    return Clip(" ".join(cells["set"].split()), file, start, end, gestures, tolerated, person, trainable)


def _seconds(cells: Mapping[str, str], column: str) -> float:
    try:
        if 0 <= (seconds := float(cells.get(column, ""))) < math.inf:
            return seconds
    except ValueError:
        pass
    raise ValueError(f'"{column}" must be seconds, such as 1.5, not "{cells.get(column, "")}"')


def _names(cells: Mapping[str, str], column: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s,;]+", cells.get(column, "").lower().replace("-", "_")))
