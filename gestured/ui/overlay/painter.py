"""Paints a scene: a dark capsule with a ring and words in it, and the guide on a card below."""

import functools
import math

from PIL import Image, ImageChops, ImageFilter

from gestured.ui.overlay.lettering import lettering
from gestured.ui.overlay.scene import GuideEntry, Mood, Scene, Words
from gestured.ui.polylines import arc, box, coverage, line
from gestured.ui.symbols import symbol_mask

Colour = tuple[int, int, int]

PANEL: Colour = (22, 24, 30)
MOODS: dict[Mood, Colour] = {
    "neutral": (244, 246, 250),
    "awake": (72, 222, 150),
    "pointing": (98, 176, 255),
    "warning": (255, 186, 80),
}
_TEXT, _FAINT, _TRACK, _WELL, _RIM = (250, 251, 253), (172, 180, 195), (62, 66, 78), (44, 48, 58), (74, 78, 90)
_PANEL_OPACITY, _SHADOW_OPACITY = 0.96, 0.36

# Lengths are in pixels of a screen whose shorter side has 1080.
_SCREEN = 1080
_SMALLEST_SCALE = 0.62  # any smaller, and the second line cannot be read
_DISCREET_SCALE = 0.5
_SHADOW = 20  # room for it, all around
_HEIGHT = 80
_RING_RADIUS, _RING_WIDTH, _SYMBOL = 30, 4.5, 34
_GAP, _END = 8, 32  # before and after the words
_WORDS_ROOM, _BAR = 560, 290
_ROW, _GUIDE_PADDING, _GUIDE_DISC, _GUIDE_ROOM = 66, 20, 48, 270


class Painter:
    def __init__(self, screen: tuple[int, int]) -> None:
        """`screen` is the monitor's size in pixels."""
        scale = max(min(screen) / _SCREEN, _SMALLEST_SCALE)
        self._plain, self._discreet = _Layout(scale), _Layout(scale * _DISCREET_SCALE)

    def paint(self, scene: Scene) -> Image.Image:
        """RGBA, to be centred near the top of the screen."""
        picture = (self._discreet if scene.is_discreet else self._plain).paint(scene)
        if scene.opacity < 1:
            picture.putalpha(_dimmed(picture.getchannel("A"), scene.opacity))
        return picture


class _Layout:
    def __init__(self, scale: float) -> None:
        self._scale = scale

    def paint(self, scene: Scene) -> Image.Image:
        px, margin, height = self._px, self._px(_SHADOW), self._px(_HEIGHT)
        words = scene.words and self._words(scene.words)
        whole = height + (px(_GAP) + words.width + px(_END) if words else 0)
        guide_width, guide_height = self._guide_size(scene.guide)
        size = max(whole, guide_width) + 2 * margin, height + guide_height + (3 if scene.guide else 2) * margin
        picture = Image.new("RGBA", (size[0] + size[0] % 2, size[1]))
        if scene.guide:
            self._paint_guide(picture, scene.guide, (picture.width - guide_width) // 2, height + 2 * margin)

        unfolded = 1 - (1 - scene.unfolded) ** 2  # it slows down as it opens
        width = round(height + (whole - height) * unfolded)
        left = (picture.width - width) // 2
        _paste_panel(picture, (left, margin), (width, height), height // 2, margin)
        self._paint_ring(picture, scene, (left, margin))
        if words and (shown := width - height - px(_GAP + _END / 2)) > 0:
            words = words.crop((0, 0, min(shown, words.width), height))
            words.putalpha(_dimmed(words.getchannel("A"), scene.unfolded))
            picture.alpha_composite(words, (left + height + px(_GAP), margin))
        return picture

    def _paint_ring(self, picture: Image.Image, scene: Scene, corner: tuple[int, int]) -> None:
        side, middle, colour = self._px(_HEIGHT), self._px(_HEIGHT) / self._scale / 2, MOODS[scene.mood]
        outer = 2 * _RING_RADIUS + _RING_WIDTH
        if scene.ring is None:
            picture.paste(_WELL, corner, _disc(outer * self._scale, side))
        else:
            picture.paste(_TRACK, corner, _ring(1.0, middle, side, self._scale))
            if scene.ring:
                picture.paste(colour, corner, _ring(scene.ring, middle, side, self._scale))
        if scene.flash:
            picture.paste(colour, corner, _dimmed(_disc(outer * self._scale, side), 0.5 * scene.flash))
        ink = colour if scene.mood == "warning" else _TEXT
        _paste_centred(picture, ink, symbol_mask(scene.symbol, self._px(_SYMBOL)), corner, side)

    def _words(self, words: Words) -> Image.Image:
        """As high as the capsule."""
        px = self._px
        picture = Image.new("RGBA", (px(_WORDS_ROOM), px(_HEIGHT)), (*_TEXT, 0))
        if words.level is not None:
            figure = self._text(words.detail, 22)
            text = self._text(words.text, 26, _WORDS_ROOM - 170)
            # In steps, so that the capsule does not twitch as the digits change.
            width = max(px(_BAR), math.ceil((text.width + px(24) + figure.width) / px(40)) * px(40))
            self._write(picture, text, _TEXT, 0, px(29))
            self._write(picture, figure, _FAINT, width - figure.width, px(30))
            thickness = px(8)
            for ink, length in ((_TRACK, width), (_TEXT, round(words.level * width))):
                if length:
                    picture.paste(ink, (0, px(51)), _bar(max(length, thickness), thickness))
        elif words.detail:
            text, detail = self._text(words.text, 26), self._text(words.detail, 20)
            width = max(text.width, detail.width)
            self._write(picture, text, _TEXT, 0, px(27))
            self._write(picture, detail, _FAINT, 0, px(55))
        else:
            text = self._text(words.text, 26 if words.is_quiet else 32)
            width = text.width
            self._write(picture, text, _FAINT if words.is_quiet else _TEXT, 0, px(_HEIGHT / 2))
        return picture.crop((0, 0, width, picture.height))

    def _guide_lines(self, entry: GuideEntry) -> tuple[Image.Image, Image.Image]:
        return self._text(entry.does, 25, _GUIDE_ROOM), self._text(entry.gesture.text, 19, _GUIDE_ROOM)

    def _column_width(self, guide: tuple[GuideEntry, ...]) -> int:
        return self._px(_GUIDE_DISC + 40) + max(line.width for entry in guide for line in self._guide_lines(entry))

    def _guide_size(self, guide: tuple[GuideEntry, ...]) -> tuple[int, int]:
        if not guide:
            return 0, 0
        padding = 2 * self._px(_GUIDE_PADDING)
        rows = math.ceil(len(guide) / 2)
        return min(len(guide), 2) * self._column_width(guide) + padding, rows * self._px(_ROW) + padding

    def _paint_guide(self, picture: Image.Image, guide: tuple[GuideEntry, ...], left: int, top: int) -> None:
        px, disc, column = self._px, self._px(_GUIDE_DISC), self._column_width(guide)
        _paste_panel(picture, (left, top), self._guide_size(guide), px(30), px(_SHADOW))
        for index, entry in enumerate(guide):
            x = left + px(_GUIDE_PADDING + 8) + index % 2 * column
            y = top + px(_GUIDE_PADDING) + index // 2 * px(_ROW) + px(_ROW / 2)
            corner = x, y - disc // 2
            picture.paste(_WELL, corner, _disc(disc, disc))
            _paste_centred(picture, MOODS["awake"], symbol_mask(entry.gesture.symbol, px(28)), corner, disc)
            does, gesture = self._guide_lines(entry)
            self._write(picture, does, _TEXT, x + disc + px(14), y - px(12))
            self._write(picture, gesture, _FAINT, x + disc + px(14), y + px(15))

    def _text(self, text: str, size: float, room: float = _WORDS_ROOM - 2) -> Image.Image:
        return lettering(text, self._px(size), self._px(room))

    @staticmethod
    def _write(picture: Image.Image, mask: Image.Image, colour: Colour, left: int, middle: int) -> None:
        picture.paste(colour, (left, middle - mask.height // 2), mask)

    def _px(self, length: float) -> int:
        return round(length * self._scale)


def _dimmed(mask: Image.Image, factor: float) -> Image.Image:
    return mask if factor == 1 else mask.point(lambda value: round(value * factor))


def _paste_centred(picture: Image.Image, colour: Colour, mask: Image.Image, corner: tuple[int, int], side: int) -> None:
    inset = (side - mask.width) // 2
    picture.paste(colour, (corner[0] + inset, corner[1] + inset), mask)


@functools.lru_cache(maxsize=4)
def _ring(part: float, middle: float, side: int, scale: float) -> Image.Image:
    return coverage([arc(middle, middle, _RING_RADIUS, 0, 360 * part, _RING_WIDTH)], (side, side), scale)


@functools.lru_cache(maxsize=4)
def _disc(diameter: float, side: int) -> Image.Image:
    return coverage([line(side / 2, side / 2, width=diameter)], (side, side), 1)


@functools.lru_cache(maxsize=4)
def _bar(length: int, thickness: int) -> Image.Image:
    return coverage([box(0, 0, length, thickness, thickness / 2)], (length, thickness), 1)


def _paste_panel(
    picture: Image.Image, corner: tuple[int, int], size: tuple[int, int], radius: int, margin: int
) -> None:
    """Stretches the smallest panel at its middle row and column, since blurring each shadow afresh would be slow."""
    small = _smallest_panel(radius, margin)
    half = radius + margin

    def spans(start: int, length: int) -> list[tuple[int, int, int, int]]:
        """The three parts along one axis: from and to in the small panel, then the start and length in the picture."""
        start, middle = start - margin, length - 2 * radius
        return [
            (0, half, start, half),
            (half, half + 1, start + half, middle),
            (half + 1, 2 * half + 1, start + half + middle, half),
        ]

    for left, right, x, width in spans(corner[0], size[0]):
        for top, bottom, y, height in spans(corner[1], size[1]):
            part = small.crop((left, top, right, bottom))
            if part.size == (1, 1):  # filled in place: on a large screen a copy would take megabytes
                picture.paste(part.getpixel((0, 0)) or 0, (x, y, x + width, y + height))
            elif width and height:
                picture.alpha_composite(part.resize((width, height), Image.Resampling.NEAREST), (x, y))


@functools.lru_cache(maxsize=4)
def _smallest_panel(radius: int, margin: int) -> Image.Image:
    """With a light rim, which sets it off from a dark film, and a shadow, which sets it off from a bright page."""
    side = 2 * (radius + margin) + 1

    def shape(inset: float) -> Image.Image:
        return _disc(2 * radius + 1 - 2 * inset, side)

    rim = max(1.0, margin / 16)
    panel = Image.new("RGBA", (side, side))
    shadow = ImageChops.offset(shape(0), 0, margin // 6).filter(ImageFilter.GaussianBlur(margin / 3))
    panel.putalpha(_dimmed(shadow, _SHADOW_OPACITY))
    body = Image.new("RGBA", (side, side), _RIM)
    body.paste(PANEL, mask=shape(rim))
    body.putalpha(_dimmed(shape(0), _PANEL_OPACITY))
    panel.alpha_composite(body)
    return panel
