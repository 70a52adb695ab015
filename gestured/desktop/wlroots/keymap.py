"""The virtual keyboard's own keymap, which makes the user's layout irrelevant.

It is a US keyboard with real key codes, as browsers report those to pages. Other characters go on its AltGr level.
"""

from collections.abc import Mapping

from gestured.desktop.linux.keycodes import NAMED, US_CHARACTERS, US_KEYS, XKB_OFFSET
from gestured.desktop.linux.layout import Position

_ALT_GR_LEVEL = 2
SPARE_PLACES = [Position(code, _ALT_GR_LEVEL) for code in US_CHARACTERS]

_MODIFIERS = {"shift": "Shift", "ctrl": "Control", "alt": "Mod1", "super": "Mod4", "alt_gr": "Mod5"}
_BIT_ORDER = ("Shift", "Lock", "Control", "Mod1", "Mod2", "Mod3", "Mod4", "Mod5")
MODIFIER_MASKS = {NAMED[key].code: 1 << _BIT_ORDER.index(name) for key, name in _MODIFIERS.items()}

_LEFT_TAB = 0xFE20  # what programs expect of shift+tab


def keymap_text(lent: Mapping[Position, int]) -> bytes:
    keys = {**US_KEYS, NAMED["tab"].code: (NAMED["tab"].keysym, _LEFT_TAB)}
    keys |= {place.code: (*keys[place.code], keysym) for place, keysym in lent.items()}
    codes = "".join(f"<K{code}> = {code + XKB_OFFSET};" for code in keys)
    symbols = "".join(f"key <K{code}> {{ [{', '.join(map(hex, levels))}] }};" for code, levels in keys.items())
    modifiers = "".join(f"modifier_map {name} {{ <K{NAMED[key].code}> }};" for key, name in _MODIFIERS.items())
    # The stock types and compatibility rules are slow to compile, but a keymap cut down further crashes Xwayland.
    return f"""xkb_keymap {{
        xkb_keycodes "gestured" {{ minimum = 8; maximum = 255; {codes} }};
        xkb_types "gestured" {{ include "complete" }};
        xkb_compat "gestured" {{ include "complete" }};
        xkb_symbols "gestured" {{ {symbols} {modifiers} }};
    }};\0""".encode()
