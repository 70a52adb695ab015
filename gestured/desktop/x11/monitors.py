"""Where the monitors are."""

from Xlib.display import Display

from gestured.desktop.values import Monitor


def monitors_of(display: Display) -> list[Monitor]:
    has_several = display.has_extension("XINERAMA") and display.xinerama_is_active()
    areas = display.xinerama_query_screens().screens if has_several else [display.screen().root.get_geometry()]
    return [Monitor(area.x, area.y, area.width, area.height) for area in areas]
