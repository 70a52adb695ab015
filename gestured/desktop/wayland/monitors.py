"""Where the monitors are, from xdg-output, which every compositor in use offers."""

import struct
from contextlib import closing

from gestured.desktop.values import Monitor
from gestured.desktop.wayland.wire import Wire

_GET_XDG_OUTPUT = 1  # the manager's request
_POSITION, _SIZE = 0, 1  # an xdg_output's events


def read_monitors() -> list[Monitor]:
    with closing(Wire()) as wire:
        manager = wire.bind("zxdg_output_manager_v1")
        areas = []
        for output in wire.bind_all("wl_output"):
            areas.append(area := wire.new_id())
            wire.request(manager, _GET_XDG_OUTPUT, area, output)
        bodies = {event[:2]: event.body for event in wire.roundtrip()}
    return [
        Monitor(*struct.unpack("=4i", bodies[area, _POSITION] + bodies[area, _SIZE]))
        for area in areas
        if (area, _SIZE) in bodies
    ]
