"""Which of the user's keyboard layouts is in force."""

from gestured.desktop.linux.bus import Address, Bus, BusError

LAYOUTS = Address("org.kde.keyboard", "/Layouts", "org.kde.KeyboardLayouts")


def active_group(bus: Bus) -> int:
    try:
        return bus.call(LAYOUTS, "getLayout")[0]
    except BusError:  # the service exists only while there are several
        return 0
