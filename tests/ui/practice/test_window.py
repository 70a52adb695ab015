"""The real command in a real window, under Xvfb."""

import signal
import subprocess
import sys
from contextlib import closing

import cv2
import numpy as np
import pygame
import pytest
from Xlib import X

from gestured.capture.video import read_video
from gestured.gestures import GESTURES
from gestured.ui.practice.coach import Coach
from gestured.ui.practice.page import CAMERA, FEEDBACK, PracticePage
from gestured.ui.window.canvas import AMBER, BLUE, GREEN, Canvas
from gestured.ui.window.loop import SIZE
from tests.filming import write_demo
from tests.rigs.rig import DEADLINE, GESTURED, until

# No test machine has a webcam, so this one shows a grey wall.
WITH_A_CAMERA = """
import time, numpy
from gestured.cli.main import main
from gestured.daemon.lending import SharedCamera
def read(self, wants):
    time.sleep(0.1)
    return time.monotonic(), numpy.full((48, 64, 3), 128, numpy.uint8)
SharedCamera.open, SharedCamera.read, SharedCamera.close = lambda self, *choice: self, read, lambda self: None
exit(main(["practice"]))
"""


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    write_demo(path := tmp_path_factory.mktemp("practice") / "swipe.mp4", ["swipe_left"])
    return path


class Screen:
    def __init__(self, x11):
        self._x11, self.window = x11, x11.focus("--class", "^gestured$")
        with closing(x11.display()) as display:
            geometry = display.create_resource_object("window", int(self.window)).get_geometry()
        self._layout = Canvas(pygame.Surface((geometry.width, geometry.height)), SIZE)

    def picture(self, box):
        """BGR, of a box in the layout."""
        box = self._layout.pixels(box)
        with closing(self._x11.display()) as display:
            image = display.create_resource_object("window", int(self.window)).get_image(*box, X.ZPixmap, 0xFFFFFF)
        return np.frombuffer(image.data, np.uint8).reshape(box.height, box.width, 4)[..., :3]

    def shows(self, colour, box):
        return (self.picture(box) == colour[::-1]).all(axis=-1).sum() > 50

    def click(self, box):
        place = map(str, self._layout.pixels(box).center)
        self._x11.run("xdotool", "mousemove", "--window", self.window, *place, "click", "1")


def test_a_video_is_mirrored_judged_and_played_again_and_no_action_runs(x11, video, tmp_path):
    (config := tmp_path / "bindings.yaml").write_text(f"bindings: {{swipe_left: {{run: [touch, {tmp_path}/ran]}}}}")
    with x11.running(*GESTURED, "practice", "--camera", str(video), "--config", str(config)) as practice:
        screen, last = Screen(x11), [frame for _, frame in read_video(video)][-1]

        def is_dimmed_mirror():
            shown = screen.picture(CAMERA).astype(int)
            return np.median(abs(shown - cv2.resize(last[:, ::-1] // 3, shown.shape[1::-1]))) <= 1

        until(is_dimmed_mirror, "the end of the video")
        assert practice.log.read_text().startswith("swipe_left: hit.")
        assert screen.shows(GREEN, FEEDBACK)

        screen.click(PracticePage(Coach(dict.fromkeys(GESTURES, 0.7)), str, {}).rows()["push"])
        until(lambda: screen.shows(BLUE, FEEDBACK), "another gesture")
        x11.run("xdotool", "key", "Right", "space")
        until(lambda: screen.shows(AMBER, FEEDBACK), "a miss")
        x11.run("xdotool", "key", "Escape")
        assert practice.wait(DEADLINE) == 0
    _, miss = practice.log.read_text().splitlines()
    assert miss.startswith(f"{GESTURES[GESTURES.index('push') + 1]}: miss: That looked like swipe left.")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("end", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_the_daemon_gets_the_camera_back_however_the_window_ends(x11, present, end, status):
    daemon = present()
    with x11.running(sys.executable, "-c", WITH_A_CAMERA) as practice:
        screen = Screen(x11)
        until(lambda: screen.shows((128, 128, 128), CAMERA), "the camera's picture")
        assert (daemon.status["state"], daemon.camera.name) == ("lent", None)
        practice.send_signal(end)
        assert practice.wait(DEADLINE) == status
    daemon.await_state("watching")
    assert daemon.gesture("swipe_right") == ["seek +10 s"]


def refusal(*arguments):
    done = subprocess.run([*GESTURED, "practice", *arguments], capture_output=True, text=True, timeout=DEADLINE)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--camera", "missing.mp4"], "missing.mp4: No such file"),
        (["--camera", "no such webcam"], "no camera"),
        (["swipe_lft"], 'did you mean "swipe_left"?'),
        (["clip.mp4"], "put --camera before it"),
    ],
)
def test_bad_input_gets_one_line(x11, arguments, words):
    assert words in refusal(*arguments)


def test_no_display_gets_one_line(no_display, video):
    assert "no display" in refusal("--camera", str(video))


def test_the_daemon_never_loads_the_toolkit(no_display, video):
    run = f"main(['run', '--dry-run', '--camera', {str(video)!r}])"
    script = f"import sys; from gestured.cli.main import main; print({run}, 'pygame' in sys.modules)"
    assert no_display.run(sys.executable, "-c", script).splitlines()[-1] == "0 False"
