// Reports the pointer's place as it changes, for two seconds. It then unloads itself, even if gestured is gone.
const until = Date.now() + 2000;

function tell() {
    const place = workspace.cursorPos;  // since Plasma 5.27
    if (Date.now() < until)
        report(place ? [place.x, place.y] : null);
    else
        callDBus('org.kde.KWin', '/Scripting', 'org.kde.kwin.Scripting', 'unloadScript', NAME);
}

tell();
workspace.cursorPosChanged.connect(tell);
