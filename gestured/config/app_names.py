"""One name for an application, whatever a platform or a package calls it."""

import re

from gestured.config.shapes import bare

# X11 classes, Wayland app ids, Windows programs and macOS names that the rules in `usual_name` do not cover.
_OTHER_NAMES = {
    "firefox": "firefox-esr firefox-bin firefox-nightly firefox-developer-edition firefox-aurora mozilla-firefox",
    "chrome": "google-chrome google-chrome-stable google-chrome-beta google-chrome-unstable google-chrome-canary",
    "chromium": "chromium-browser ungoogled-chromium",
    "edge": "msedge microsoft-edge microsoft-edge-stable microsoft-edge-beta microsoft-edge-dev",
    "brave": "brave-browser",
    "vivaldi": "vivaldi-stable",
    "epiphany": "gnome-web",
    "vlc": "vlc-media-player",
    "code": "vscode visual-studio-code code-oss",
    "impress": "libreoffice-impress simpress",
    "writer": "libreoffice-writer swriter",
    "calc": "libreoffice-calc scalc",
    "powerpoint": "powerpnt microsoft-powerpoint",
    "word": "winword microsoft-word",
    "excel": "microsoft-excel",
    "acrobat": "acrord32 adobe-acrobat acrobat-reader adobe-acrobat-reader",
    "terminal": "gnome-terminal gnome-terminal-server windows-terminal",
    "telegram": "telegram-desktop",
    "teams": "ms-teams microsoft-teams teams-for-linux",
    "zoom": "zoom.us",
}
_USUAL = {bare(other): usual for usual, others in _OTHER_NAMES.items() for other in others.split()}
_REVERSED_DOMAIN = re.compile(r"(org|com|io|net|dev|app|us|de|fr|md|tv)\.")
_SAYS_NOTHING = ("client", "browser", "app", "application")  # as in com.spotify.Client


def usual_name(name: str) -> str:
    """`firefox` for `Firefox`, `firefox.exe`, `org.mozilla.firefox`, `firefox_firefox` (a snap) and `firefox-esr`."""
    name = re.sub(r"\.(exe|app|desktop)$|-\d+\.[\d.]+$", "", name.strip().casefold())
    if _REVERSED_DOMAIN.match(name):
        *_, maker, product = name.split(".")
        name = maker if product in _SAYS_NOTHING else product
    name = bare(re.sub(r"^(.+)_\1$", r"\1", name))
    return _USUAL.get(name, name)
