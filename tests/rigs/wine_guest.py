"""Runs inside Wine: a window that records its input, or a desktop that takes calls from the test."""

import json
import pickle
import socket
import sys
import tkinter
from pathlib import Path

from gestured.desktop import DesktopError, choose_desktop, link

_SHIFT_AND_CTRL, _WINDOWS_ALT, _X11_ALT = 0x5, 0x20000, 0x8


def window(path):
    def record(*event):
        with Path(path).open("a") as log:
            print(json.dumps(event), file=log)

    def key(event, down):
        state = event.state & _SHIFT_AND_CTRL | (_X11_ALT if event.state & _WINDOWS_ALT else 0)
        record("key", event.keysym, down, state, event.char, event.keycode)
        return "break"

    def button(event, down):
        record("button", (None, "left", "middle", "right")[event.num], down, 0, "", event.num)

    root = tkinter.Tk()
    root.title("probe")
    root.geometry("600x400+150+100")
    root.bind("<FocusIn>", lambda event: record("focus", ""))
    root.bind("<KeyPress>", lambda event: key(event, True))
    root.bind("<KeyRelease>", lambda event: key(event, False))
    root.bind("<ButtonPress>", lambda event: button(event, True))
    root.bind("<ButtonRelease>", lambda event: button(event, False))
    root.bind("<MouseWheel>", lambda event: record("wheel", "up" if event.delta > 0 else "down"))
    root.bind("<Motion>", lambda event: record("motion", (event.x_root, event.y_root)))
    root.mainloop()


def desktop(port):
    link.PATIENCE = 60
    real = choose_desktop()
    stream = socket.create_connection(("127.0.0.1", int(port))).makefile("rwb")
    while True:
        method, arguments = pickle.load(stream)
        try:
            result = getattr(real, method)(*arguments)
        except DesktopError as error:
            result = error
        pickle.dump(result, stream)
        stream.flush()


if __name__ == "__main__":
    {"window": window, "desktop": desktop}[sys.argv[1]](sys.argv[2])
