"""pynput, behind a check of the Accessibility permission. Without that, macOS drops input in silence."""

from ApplicationServices import AXIsProcessTrustedWithOptions, kAXTrustedCheckOptionPrompt

from gestured.desktop.portable.device import PynputDevice, PynputKey
from gestured.desktop.protocols import DesktopError
from gestured.keys import Chord


class MacDevice(PynputDevice):
    def __init__(self) -> None:
        super().__init__()
        self._has_asked = False

    def ping(self) -> None:
        is_trusted = AXIsProcessTrustedWithOptions({kAXTrustedCheckOptionPrompt: not self._has_asked})
        self._has_asked = True
        if not is_trusted:
            raise DesktopError(
                "macOS does not let gestured send keys; allow the program that starts it, such as Terminal, "
                "under System Settings > Privacy & Security > Accessibility"
            )

    def character_keys(self, chord: Chord, as_text: bool) -> list[PynputKey]:
        # pynput sends a character that has no key as text on the A key, which would turn Cmd+? into Cmd+A.
        if chord.modifiers and chord.key not in self._keyboard._mapping:
            raise DesktopError(f'the keyboard layout has no unshifted "{chord.key}" key; name the key and shift')
        return super().character_keys(chord, as_text)
