"""Building blocks for the requests of X extensions that python-xlib lacks."""

from typing import Any

from Xlib.display import Display
from Xlib.protocol import rq

from gestured.desktop.values import DesktopError

# The devices that XTEST's input comes from. Every server gives them these numbers.
XTEST_POINTER, XTEST_KEYBOARD = 4, 5


def request(minor: int, *fields: rq.Field) -> rq.Struct:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(minor), rq.RequestLength(), *fields)


def reply(*fields: rq.Field) -> rq.Struct:
    return rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), *fields)


def addressed_to(display: Display, extension: str) -> dict[str, Any]:
    """The arguments that each of the extension's requests begins with."""
    found = display.query_extension(extension)
    if found is None:
        raise DesktopError(f"the X server has no {extension} extension")
    return {"display": display.display, "opcode": found.major_opcode}
