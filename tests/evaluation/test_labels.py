import pytest

from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip, read_labels

CLEAN = "set,file,start,end,gestures,tolerated\ndesk,a/b.npz,0,1.5,swipe_left push,fold_up\n"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
    return read_labels(tmp_path / "labels.csv")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", ",,\n") + ",,,,,\n\n",
        CLEAN.replace(",", " , "),
        CLEAN.replace("swipe_left push", '"Swipe-Left, PUSH"').replace("set,file", "Set,FILE"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("/", "\\"),
    ],
)
def test_a_file_as_people_save_it_means_the_same(tmp_path, text):
    assert read(tmp_path, text) == [Clip("desk", tmp_path / "a/b.npz", 0, 1.5, ("swipe_left", "push"), ("fold_up",))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("My clips\n" + CLEAN, ':1: .*must name the column "set"'),
        (CLEAN.replace("1.5", "soon"), ':2: "end" must be seconds'),
        (CLEAN.replace("1.5", "nan"), ':2: "end" must be seconds'),
        (CLEAN.replace("1.5", "1,5"), ":2: 7 cells under 6 columns"),
        (CLEAN.replace("1.5", "0"), ":2: .*not after its start"),
        (CLEAN.replace("a/b.npz", ""), ':2: "file" is empty'),
        (CLEAN.splitlines()[0], "no clips"),
        (CLEAN + CLEAN.splitlines()[1], "two clips of b.npz start at 0"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(GesturedError, match=cause):
        read(tmp_path, text)


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(GesturedError, match="save it as CSV UTF-8"):
        read(tmp_path, CLEAN, "utf-16")
