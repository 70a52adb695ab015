"""Every command and its arguments. A command's module is imported only when it runs, so that the others stay quick."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gestured.gestures import SENSITIVITIES
from gestured.model_folder import ENCODERS
from gestured.training.plan import MOTION_FORMS, MOTION_SIDES, SCALES, Plan

_SHARED_OPTIONS: dict[str, dict[str, Any]] = {
    "--camera": {"metavar": "NAME|INDEX|VIDEO", "help": "which camera, or a video to play"},
    "--config": {"type": Path, "metavar": "FILE", "help": "a bindings file in place of your own"},
    "--model": {"type": Path, "metavar": "DIR", "help": "a folder written by `gestured train`"},
    "--terminal": {"action": "store_true", "help": "use no window, as when there is no display"},
    "--dry-run": {"action": "store_true", "help": "print the actions, and send nothing to the desktop"},
    "--desktop": {"default": "auto", "metavar": "NAME", "help": "the kind of desktop, if it is misjudged"},
    "--sensitivity": {"type": str.lower, "choices": SENSITIVITIES, "default": "medium"},
}
_GUIDED = ("--camera", "--config", "--model", "--terminal")

# Declares a command from its name, its function as "module.function" in this folder, its summary and shared options.
Declare = Callable[..., argparse.ArgumentParser]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gestured",
        usage="%(prog)s [-h] [--version] COMMAND ...",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(prog="gestured", metavar="COMMAND", help=argparse.SUPPRESS, parser_class=_Command)
    lines = ["Control the desktop with hand gestures."]

    def declare(name: str, function: str, summary: str, *shared: str) -> argparse.ArgumentParser:
        lines.append(f"  {name:<12} {summary}")
        command = commands.add_parser(name, description=summary)
        command.set_defaults(command=name, function=function)
        for option in shared:
            command.add_argument(option, **_SHARED_OPTIONS[option])
        return command

    for heading, declare_group in {
        "getting started": _getting_started,
        "every day": _every_day,
        "your bindings and gestures": _bindings,
        "your system": _system,
        "for scripts": _for_scripts,
        "recordings and models": _recordings,
    }.items():
        lines += ["", f"{heading}:"]
        declare_group(declare)
    parser.description = "\n".join([*lines, "", '"gestured COMMAND --help" says more about each.'])
    return parser


def _getting_started(declare: Declare) -> None:
    summary = "check the camera, learn the gestures, and offer the start at login"
    add = declare("setup", "setup.setup", summary, *_GUIDED).add_argument
    add("--yes", action="store_true", help="accept every offer, and use no window")

    declare("demo", "demo.demo", "recognise a simulated person; needs no camera or display")

    summary = "learn the gestures in a window; no action is sent"
    add = declare("practice", "practice.practice", summary, "--camera", "--config", "--model").add_argument
    add("gesture", nargs="?", metavar="GESTURE", help="keep to this one, in place of each in turn")
    add("--app", metavar="NAME", help="show the actions as if this app had the focus")

    summary = "fit the built-in gestures to the way you make them"
    add = declare("calibrate", "calibrate.calibrate", summary, *_GUIDED).add_argument
    add("gestures", nargs="*", metavar="GESTURE", help="only these, in place of all ten")


def _every_day(declare: Declare) -> None:
    declare("start", "autostart.start", "start gestured in the background, as a login does")

    summary = "watch the camera, and do what each gesture is bound to"
    add = declare("run", "run.run", summary, "--config", "--dry-run", "--desktop", "--model").add_argument
    add("--camera", metavar="NAME|INDEX|FILE", help="which camera, or a video or hand track to play once in real time")
    add("--at-login", action="store_true", help="wait for a missing camera, replace a running daemon, log no gestures")

    add = declare("status", "control.status", "show what the daemon is doing").add_argument
    add("--json", action="store_true", help="print one JSON object")

    add = declare("pause", "control.send", "close the camera, until resume").add_argument
    add("--for", dest="value", default="", metavar="MINUTES", help="resume by itself after this long")

    declare("resume", "control.send", "open the camera and watch again")
    declare("toggle", "control.send", "pause, or resume if paused")

    add = declare("profile", "control.profile", "switch to a profile, or list them").add_argument
    add("value", nargs="?", metavar="NAME", help='"default" is the file without any profile')

    add = declare("sensitivity", "control.send", "set how readily gestures are recognised").add_argument
    add("value", type=str.lower, choices=SENSITIVITIES)

    declare("quit", "control.end", "end the daemon")


def _bindings(declare: Declare) -> None:
    declare("edit", "edit.edit", "open your bindings file in an editor")

    summary = "list what is bound, or every mistake in the bindings file"
    add = declare("check", "check.check", summary, "--desktop").add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a bindings file in place of your own")

    summary = "do what a gesture is bound to, now"
    add = declare("trigger", "trigger.trigger", summary, "--config", "--dry-run", "--desktop").add_argument
    add("gesture", metavar="GESTURE")
    add("--profile", metavar="NAME", help="a profile in place of the one in force")
    add("--app", metavar="NAME", help="choose the binding as if this app had the focus")
    add("--after", type=float, default=0, metavar="SECONDS", help="time to focus another window")

    summary = "add a gesture of your own, or adapt a built-in one to you"
    add = declare("teach", "teach.teach_gesture", summary, *_GUIDED).add_argument
    add("name", metavar="NAME")
    add("files", nargs="*", type=Path, metavar="FILE", help="videos, hand tracks or folders of them")

    declare("forget", "forget.forget", "remove a taught gesture").add_argument("name", metavar="NAME")


def _system(declare: Declare) -> None:
    summary = "check the camera, the models and the desktop"
    add = declare("doctor", "doctor.doctor", summary, "--config", "--desktop").add_argument
    add("--install-gnome-extension", action="store_true", help="let gestured see the focused app on GNOME Wayland")
    add("--report", action="store_true", help="measure the camera, and print what a bug report needs; nothing personal")

    declare("cameras", "cameras.list_cameras", "list the cameras; * marks the automatic choice")

    add = declare("autostart", "autostart.change", "start gestured at login, or no longer").add_argument
    add("change", nargs="?", choices=("enable", "disable"), help="without it, say how things stand")

    summary = "end gestured, and undo its setup; your bindings stay"
    add = declare("uninstall", "uninstall.uninstall", summary).add_argument
    add("--purge", action="store_true", help="also delete your bindings and taught gestures")
    add("--yes", action="store_true", help="with --purge, do not ask first")


def _for_scripts(declare: Declare) -> None:
    declare("events", "control.print_events", "print what happens, as JSON lines")
    declare("arm", "control.send", "act on gestures again")
    declare("disarm", "control.send", "keep watching, but ignore every gesture except one that arms")
    declare("schema", "check.schema", "print the bindings file's JSON Schema")


def _recordings(declare: Declare) -> None:
    def recognising(*command: str) -> argparse.ArgumentParser:
        add = (parser := declare(*command, "--sensitivity", "--model")).add_mutually_exclusive_group().add_argument
        add("--awake", action="store_true", help="judge generously, as the daemon does while awake")
        add("--wake", metavar="GESTURE", help="start asleep; report only each waking and what the daemon would count")
        return parser

    add = recognising("recognize", "recognize.recognize", "list the gestures in videos or hand tracks").add_argument
    add("files", nargs="+", metavar="FILE", help="a video, or a hand track (.npz)")
    add("--json", action="store_true", help="print one JSON line an event")

    add = recognising("eval", "evaluate.evaluate", "score recognition on labelled recordings").add_argument
    add("labels", type=Path, metavar="LABELS.csv")
    add("--set", action="append", default=[], dest="sets", metavar="NAME", help="only this set; may be repeated")
    add("--plot", type=Path, metavar="FILE", help="plot misses against false activations")
    add("--failures", type=Path, metavar="DIR", help="write a picture strip of each failed clip")

    summary = "film labelled clips of your gestures, to train on"
    add = (record := declare("record", "record.record_clips", summary, "--camera", "--config")).add_argument
    record.set_defaults(model=None)
    add("folder", type=Path, metavar="DIR", help="the data set; clips are added to one that exists")
    add("gestures", nargs="*", metavar="GESTURE", help="built-in or new names (default: all the built-in ones)")
    add("--person", default="me", metavar="NAME", help="who is filmed, so that training can hold people out")
    add("--takes", type=int, default=10, metavar="N", help="clips of each gesture (default: 10)")
    add("--seconds", type=float, default=4, help="the length of a clip (default: 4)")

    add = declare("train", "train.train", "train a model on recorded clips, or on simulated people").add_argument
    add("data", nargs="?", type=Path, metavar="DATA", help="a folder for each class, Jester's layout, or a labels.csv")
    add("--out", type=Path, default=Path("gestured-model"), metavar="DIR", help="a new model folder")
    add("--encoder", choices=ENCODERS, default=Plan.encoder, help="what GestureNet sees of a frame")
    add("--networks", choices=("gesture", "motion", "both", "context"), help="which to train; with DATA, gesture")
    add("--class", action="append", default=[], dest="classes", metavar="NAME", help="only this; may be repeated")
    add("--relations", type=_scales, metavar="N,N", help="frames in each scale of relation, or all (default: 3,7)")
    add("--motion-input", type=str.lower, choices=MOTION_FORMS, help=f"default: {Plan.motion_form}")
    add("--motion-size", type=int, choices=MOTION_SIDES, help=f"default: {Plan.motion_side}")
    add("--real", type=Path, metavar="LABELS.csv", help="without DATA: add these trainable hand tracks")
    add("--leave-out", action="append", default=[], metavar="PERSON", help="of --real; may be repeated")
    add("--private", action="store_true", help="also use clips that labels.csv does not mark trainable")
    add("--no-simulated", action="store_true", help="train the hand encoder on DATA alone")
    add("--cache", type=Path, metavar="DIR", help="keep what is read from the clips there, for other trainings")
    add("--seed", type=int, default=Plan.seed)
    add("--effort", type=float, default=Plan.effort, help="scales the length of the training; 0.01 is a quick trial")


def _scales(written: str) -> tuple[int, ...]:
    if written.lower() == "all":
        return tuple(SCALES)
    parts = written.replace(",", " ").replace("-", " ").split()  # the paper writes 3 and 7 as R-3-7
    if not parts or not all(part.isdecimal() and int(part) in SCALES for part in parts):
        raise argparse.ArgumentTypeError(f"give numbers from {SCALES[0]} to {SCALES[-1]}, as in 3,7, or all")
    return tuple(sorted({*map(int, parts)}))


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to load, so argparse's own action will not do

        print("gestured", version("gestured"))
        parser.exit()


class _Command(argparse.ArgumentParser):
    """Takes options between the items of a list too, as in `teach wave --model mine a.mp4 b.mp4`."""

    _is_mixing = False  # some versions of argparse call back

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._is_mixing or not any(action.nargs in ("*", "+") for action in self._get_positional_actions()):
            return super().parse_known_args(args, namespace)
        self._is_mixing = True
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._is_mixing = False
