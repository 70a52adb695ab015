import math
from pathlib import Path

import pytest

from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip
from gestured.training.datasets.names import classes_of, in_a_mirror
from gestured.training.datasets.reading import read_data_set
from gestured.training.datasets.split import split


@pytest.fixture
def read(tmp_path):
    """Makes the files, and gives the training clips and those held out, as {path: gestures}."""

    def read(files, keep=(), private=False, only_video=False):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode())
        parts = read_data_set(tmp_path, keep, private, only_video, print)
        return [
            {clip.file.relative_to(tmp_path).as_posix(): " ".join(clip.gestures) for clip in part}
            for part in (parts.training, parts.held_out)
        ]

    return read


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{};{}\n"),
        ("", "{},{}\r\n"),
        ("\ufeff", '"{}", "{}"\n\n'),
        ("video_id,label,frames,label_id,shape,format\n", '{},{},37,0,"(100, 176)",JPEG\n'),
    ],
)
def test_jesters_tables_are_read_as_its_copies_write_them(read, header, row):
    rows = row.format(1, "Swiping Left") + row.format(2, "Doing other things") + row.format(3, "Thumb Up")
    tables = {"notes/Train.csv": header + rows, "notes/Validation.csv": header + row.format(4, "Pulling Hand In")}
    frames = {f"frames/{number}/00001.jpg": "" for number in range(1, 5)}
    assert read(tables | frames) == [
        {"frames/1": "swipe_left", "frames/2": "", "frames/3": ""},
        {"frames/4": "fold_up"},
    ]


def test_jesters_other_classes_can_be_kept(read):
    files = {"jester-v1-train.csv": "1;Swiping Left\n2;Thumb Up\n3;Stop Sign\n4;Snap", "val.csv": "5;Snap"}
    assert list(read(files)[0].values()) == ["swipe_left", "", "", "snap"]
    assert list(read(files, keep=["all"])[0].values()) == ["swipe_left", "thumb_up", "stop_sign", "snap"]
    assert list(read(files, keep=["Thumb Up"])[0].values()) == ["", "thumb_up", "", ""]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"train.csv": "1;Push\n2\n"}, "train.csv:2: a row must be"),
        ({"train.csv": "1;Push\n2;!!\n"}, "train.csv:2: '!!' cannot name"),
        ({"train.csv": "1;Push", "val.csv": "1;Push"}, "both training and validation"),
        ({"train.csv": "1;Push", "train-old.csv": "1;Push"}, "cannot tell whether"),
        ({"notes.txt": "", "none/1.mp4": ""}, "no clips of gestures"),
        ({"5 fingers/1.mp4": ""}, "5 fingers: .* cannot name"),
    ],
)
def test_a_data_set_that_cannot_be_read_says_why(read, files, cause):
    with pytest.raises(GesturedError, match=cause):
        read(files)


def test_class_folders_pass_over_litter(read):
    names = [
        "Swipe Left/a.MP4",
        "Swipe Left/._a.MP4",
        "No gesture/b.mkv",
        "wave/c.npz",
        "wave/Thumbs.db",
        ".old/d.mp4",
        "constraints.csv",
    ]
    assert read(dict.fromkeys(names, ""))[0] == {names[0]: "swipe_left", names[2]: "", names[3]: "wave"}
    assert read({}, only_video=True)[0] == {names[0]: "swipe_left", names[2]: ""}


def test_clips_that_are_not_trainable_are_used_only_for_a_private_model(read):
    table = {"labels.csv": "set,file,start,end,gestures,trainable\na,1.mp4,0,1,push,yes\na,2.mp4,0,1,fold_up,no\n"}
    assert list(read(table)[0]) == ["1.mp4"]
    assert list(read(table, private=True)[0]) == ["1.mp4", "2.mp4"]


def clips_by(*people, gesture="push"):
    return [Clip("", Path(f"{gesture}{n}"), 0, math.inf, (gesture,), person=name) for n, name in enumerate(people * 10)]


def test_nobody_is_on_both_sides_and_every_class_is_trained():
    parts = split(clips_by(*"abcdefgh") + clips_by("c", gesture="wave"))
    held_out = {clip.person for clip in parts.held_out}
    assert len(held_out) == 2 and "c" not in held_out
    assert held_out.isdisjoint(clip.person for clip in parts.training)
    assert "of 2 people" in parts.how


@pytest.mark.parametrize("person", ["", "me"])
def test_a_score_on_the_same_people_says_so(person):
    parts = split(clips_by(person))
    assert (len(parts.training), len(parts.held_out)) == (8, 2)
    assert "same people" in parts.how


def test_a_flip_swaps_sides_and_leaves_a_gesture_of_unknown_side_alone():
    names = ["swipe_left", "push", "circle_cw", "point_right_twice", "next", "copyright"]
    assert list(map(in_a_mirror, names)) == ["swipe_right", "push", "circle_ccw", "point_left_twice", None, None]
    assert classes_of(["next", "swipe_left"]) == ("no_gesture", "swipe_left", "swipe_right", "next")
