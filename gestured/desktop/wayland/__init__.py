"""What Wayland desktops share: the wire protocol, the keymap, and the RemoteDesktop portal."""
