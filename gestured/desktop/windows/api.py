"""The Win32 functions in use. Handles are pointers, so each needs its types declared."""

import ctypes
from ctypes.wintypes import BOOL, DWORD, HANDLE, HKL, HWND, INT, LPDWORD, LPVOID, LPWSTR, SHORT, WCHAR, WPARAM

# Our own instances: pynput declares other types on the shared ones.
user32 = ctypes.WinDLL("user32")  # type: ignore[attr-defined]
kernel32 = ctypes.WinDLL("kernel32")  # type: ignore[attr-defined]

for function, result, arguments in (
    (user32.GetForegroundWindow, HWND, []),
    (user32.GetWindowTextW, INT, [HWND, LPWSTR, INT]),
    (user32.GetWindowThreadProcessId, DWORD, [HWND, LPDWORD]),
    (user32.GetKeyboardLayout, HKL, [DWORD]),
    (user32.VkKeyScanExW, SHORT, [WCHAR, HKL]),
    (user32.OpenInputDesktop, HANDLE, [DWORD, BOOL, DWORD]),
    (user32.GetUserObjectInformationW, BOOL, [HANDLE, INT, LPVOID, DWORD, LPDWORD]),
    (user32.CloseDesktop, BOOL, [HANDLE]),
    (user32.mouse_event, None, [DWORD, DWORD, DWORD, DWORD, WPARAM]),
    (kernel32.OpenProcess, HANDLE, [DWORD, BOOL, DWORD]),
    (kernel32.QueryFullProcessImageNameW, BOOL, [HANDLE, DWORD, LPWSTR, LPDWORD]),
    (kernel32.GetSystemPowerStatus, BOOL, [LPVOID]),
    (kernel32.CloseHandle, BOOL, [HANDLE]),
):
    function.restype, function.argtypes = result, arguments
