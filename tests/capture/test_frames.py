"""A frame gives the same picture in whatever format it came, and decodes no more of it than is asked for."""

from unittest import mock

import cv2
import numpy as np
import pytest

from gestured.capture import decoding
from gestured.capture.decoding import Decoder
from gestured.frames import as_frame
from tests.capture.stand_ins import packed

SIDE = 56


def scene(width=1280, height=720):
    blotches = np.random.default_rng(0).integers(40, 215, (9, 16, 3), np.uint8)
    return cv2.resize(blotches, (width, height), interpolation=cv2.INTER_CUBIC)


def frame_of(picture, pixel_format):
    if pixel_format == "BGR3":
        return as_frame(picture)
    return Decoder(pixel_format, *picture.shape[1::-1]).frame(packed(picture, pixel_format))


def difference(first, second):
    return cv2.absdiff(first, cv2.resize(second, first.shape[1::-1], interpolation=cv2.INTER_AREA)).mean()


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("pixel_format", ["BGR3", "YUYV", "MJPG"])
def test_every_format_and_turn_shows_the_same_view(pixel_format, degrees):
    upright = np.ascontiguousarray(np.rot90(scene(), -degrees // 90))
    frame = frame_of(scene(), pixel_format).turned(degrees)
    assert frame.shape == frame.picture().shape == upright.shape
    assert frame.thumbnail(SIDE).shape == (SIDE, SIDE, 3)
    assert len(frame.picture(200)) >= 200
    assert frame.shrunk(160, 90).shape == (90, 160, 3)
    for picture in (frame.shrunk(90, 120), frame.picture(200), frame.picture(), frame.kept().picture()):
        assert difference(picture, upright) < 3


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)])
@pytest.mark.parametrize("pixel_format", ["BGR3", "YUYV"])
def test_a_kept_frame_is_small_and_outlasts_the_buffer(pixel_format, size):
    buffer = scene(*size) if pixel_format == "BGR3" else packed(scene(*size), pixel_format)
    kept = (as_frame(buffer) if pixel_format == "BGR3" else Decoder(pixel_format, *size).frame(buffer)).kept()
    buffer[:] = 0
    assert kept.picture().shape[1] == 640
    assert difference(kept.picture(), scene(*size)) < 3


def test_a_mirrored_frame():
    frame = frame_of(scene(), "MJPG").mirrored()
    for picture in (frame.thumbnail(SIDE), frame.picture(), frame.kept().picture()):
        assert difference(picture, cv2.flip(scene(), 1)) < 3


def test_a_jpeg_is_decoded_once_and_only_as_large_as_the_last_was_needed(monkeypatch):
    rows, decode = [], decoding._decoded
    monkeypatch.setattr(decoding, "_decoded", lambda *given: rows.append(len(picture := decode(*given))) or picture)
    decoder, data = Decoder("MJPG", 1920, 1080), packed(scene(1920, 1080), "MJPG")

    def decoded_for(*needs):
        rows.clear()
        frame = decoder.frame(data)
        frame.thumbnail(SIDE), frame.kept(), *map(frame.picture, needs)
        return list(rows)

    assert decoded_for() == [135]
    assert decoded_for(500) == [135, 540]
    assert decoded_for(200, 500) == [540]
    assert decoded_for(900) == [540, 1080]
    assert decoded_for() == [1080]
    assert decoded_for() == [135]


def test_a_thumbnail_does_not_jump_when_more_is_decoded():
    """A jump would pass for movement. Fine stripes show it most."""
    striped = scene()
    striped[::3] //= 2
    decoder, data = Decoder("MJPG", 1280, 720), packed(striped, "MJPG")
    before = (frame := decoder.frame(data)).thumbnail(SIDE)
    frame.picture()
    assert cv2.cvtColor(cv2.absdiff(before, decoder.frame(data).thumbnail(SIDE)), cv2.COLOR_BGR2GRAY).max() <= 5


def test_a_raw_frame_is_not_converted_for_its_thumbnail(monkeypatch):
    frame = frame_of(scene(), "YUYV")
    monkeypatch.setattr(cv2, "cvtColor", convert := mock.Mock(wraps=cv2.cvtColor))
    frame.thumbnail(SIDE)
    assert [len(call.args[0]) for call in convert.call_args_list] == [SIDE]


@pytest.mark.parametrize("part", [0, 0.01, 0.5])
@pytest.mark.parametrize("pixel_format", ["YUYV", "MJPG"])
def test_a_frame_that_was_cut_short_is_dropped(pixel_format, part):
    data = packed(scene(), pixel_format)
    decoder = Decoder(pixel_format, 1280, 720)
    for rows in (SIDE, 720):  # it is decoded as large as the one before was needed
        decoder.frame(data).picture(rows)
        assert decoder.frame(data[:, : int(part * data.size)]) is None


def test_a_whole_jpeg_is_the_same_from_a_file_in_memory():
    data = packed(scene(), "MJPG")
    assert (Decoder("MJPG", 1280, 720).frame(data).picture() == cv2.imdecode(data, cv2.IMREAD_COLOR)).all()
    assert decoding._decoded(np.frombuffer(b"no picture\xff\xd9", np.uint8), 0) is None
