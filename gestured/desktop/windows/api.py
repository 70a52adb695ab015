"""The Win32 functions in use. Handles are pointers, so each needs its types declared."""

import ctypes
from ctypes.wintypes import (
    BOOL,
    DWORD,
    HANDLE,
    HKL,
    HWND,
    INT,
    LPARAM,
    LPDWORD,
    LPRECT,
    LPVOID,
    LPWSTR,
    SHORT,
    WCHAR,
    WPARAM,
)

from gestured.desktop.values import Monitor

# Our own instances: pynput declares other types on the shared ones.
user32, kernel32, wtsapi32 = map(ctypes.WinDLL, ("user32", "kernel32", "wtsapi32"))  # type: ignore[attr-defined]
_MonitorVisitor = ctypes.WINFUNCTYPE(BOOL, HANDLE, HANDLE, LPRECT, LPARAM)  # type: ignore[attr-defined]

for function, result, arguments in (
    (user32.GetForegroundWindow, HWND, []),
    (user32.GetShellWindow, HWND, []),
    (user32.GetWindowRect, BOOL, [HWND, LPRECT]),
    (user32.GetWindowTextW, INT, [HWND, LPWSTR, INT]),
    (user32.GetWindowThreadProcessId, DWORD, [HWND, LPDWORD]),
    (user32.GetKeyboardLayout, HKL, [DWORD]),
    (user32.GetAsyncKeyState, SHORT, [INT]),
    (user32.GetKeyState, SHORT, [INT]),
    (user32.GetSystemMetrics, INT, [INT]),
    (user32.VkKeyScanExW, SHORT, [WCHAR, HKL]),
    (user32.EnumDisplayMonitors, BOOL, [HANDLE, LPRECT, _MonitorVisitor, LPARAM]),
    (user32.SetThreadDpiAwarenessContext, HANDLE, [HANDLE]),
    (user32.OpenInputDesktop, HANDLE, [DWORD, BOOL, DWORD]),
    (user32.GetUserObjectInformationW, BOOL, [HANDLE, INT, LPVOID, DWORD, LPDWORD]),
    (user32.CloseDesktop, BOOL, [HANDLE]),
    (user32.mouse_event, None, [DWORD, DWORD, DWORD, DWORD, WPARAM]),
    (kernel32.OpenProcess, HANDLE, [DWORD, BOOL, DWORD]),
    (kernel32.QueryFullProcessImageNameW, BOOL, [HANDLE, DWORD, LPWSTR, LPDWORD]),
    (kernel32.GetSystemPowerStatus, BOOL, [LPVOID]),
    (kernel32.CloseHandle, BOOL, [HANDLE]),
    (wtsapi32.WTSQuerySessionInformationW, BOOL, [HANDLE, DWORD, INT, LPVOID, LPDWORD]),
    (wtsapi32.WTSFreeMemory, None, [LPVOID]),
):
    function.restype, function.argtypes = result, arguments


def monitors() -> list[Monitor]:
    found = []

    def visit(monitor: int, context: int, rectangle: "ctypes._Pointer[ctypes.wintypes.RECT]", _: int) -> bool:
        found.append(area_of(rectangle.contents))
        return True

    user32.EnumDisplayMonitors(None, None, _MonitorVisitor(visit), 0)
    return found


def area_of(rectangle: ctypes.wintypes.RECT) -> Monitor:
    return Monitor(rectangle.left, rectangle.top, rectangle.right - rectangle.left, rectangle.bottom - rectangle.top)
