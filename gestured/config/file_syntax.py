"""How a bindings file is written."""

from collections.abc import Collection
from typing import Any, get_args

from gestured.config.action_syntax import BINDING, is_none
from gestured.config.bindings import AppBlock
from gestured.config.document import Node, Pairs
from gestured.config.layers import Layer
from gestured.config.mistakes import mistake, quoted, unknown
from gestured.config.profiles import DEFAULT_PROFILE, RESOLUTIONS, Wake
from gestured.config.shapes import SECONDS, Shape, bare, choice, either, flag, number, one_or_more, record, table, text
from gestured.errors import GesturedError
from gestured.gestures import GESTURES, SENSITIVITIES, HandChoice

MODEL_ONLY_AT_THE_TOP = '"model" belongs at the top of the main file, not in a profile or an included file'
_MOST_PROFILES = 50  # each is a copy of the whole file

_SENSITIVITY = choice("sensitivity", SENSITIVITIES).described("High catches more gestures, and more by accident.")
_COOLDOWN = number("seconds", 0, 3600, SECONDS).described("Seconds before the same gesture counts again.")
_RESOLUTION = choice("resolution", RESOLUTIONS, {str(size): name for name, size in RESOLUTIONS.items()})


def file_shape(gestures: Collection[str], include: Shape[Layer]) -> Shape[Layer]:
    bindings = record("gesture", dict.fromkeys(gestures, BINDING)).described("What each does.", title="bindings")
    tuning = record("setting", {"sensitivity": _SENSITIVITY, "cooldown": _COOLDOWN}).described(
        "This gesture's own settings.", title="tuning"
    )
    fields: dict[str, Shape[Any]] = {
        "include": one_or_more(include, or_none=True).described("Files to build on. This file beats them."),
        "bindings": bindings,
        "apps": one_or_more(_app_block(bindings), or_none=True).described("Bindings for single applications."),
        "sensitivity": _SENSITIVITY,
        "cooldown": _COOLDOWN,
        "gestures": record("gesture", dict.fromkeys(gestures, tuning)).described("Settings for single gestures."),
        "wake": _wake(gestures).described("The other gestures count only for some seconds after this one."),
        "camera": text("a camera's name or number").described("auto, a number, or part of the camera's name."),
        "resolution": _RESOLUTION.then(RESOLUTIONS.get).described("Higher sees a hand from further, and costs more."),
        "mirror": flag().described("Whether the camera's picture is already flipped left to right."),
        "hand": choice("hand", get_args(HandChoice), {"both": "either", "any": "either"}).described("Whose gestures."),
        "on_battery": flag().described("Whether to watch while the machine runs on its battery."),
        "with_lid_closed": flag().described("Whether to watch while the lid is closed, through an external camera."),
        "notices": flag().described("Whether a brief notice names each gesture."),
        "sound": flag().described("Whether a tone confirms gestures and arming."),
    }
    not_here = Shape(_refuse_model, {"not": {}})
    profile = record("setting", fields | {"model": not_here}).then(Layer.from_fields)
    fields["profiles"] = _profiles(profile).described("Named sets of changes to this file.")
    fields["model"] = text("a folder").described("A folder from gestured train, in place of the built-in model.")
    return record("setting", fields).then(Layer.from_fields)


def _refuse_model(node: Node) -> None:
    raise mistake(node.place, MODEL_ONLY_AT_THE_TOP)


def gesture_named(written: str, gestures: Collection[str] = GESTURES) -> str:
    """For the command line, which takes the same spellings as the file."""
    if name := next((name for name in gestures if bare(name) == bare(written)), None):
        return name
    raise GesturedError(unknown("gesture", written, gestures))


def _profiles(profile: Shape[Layer]) -> Shape[dict[str, Layer]]:
    entries = table(text("a name").then(_profile_name), lambda _: profile, "profiles by name")

    def read(node: Node) -> dict[str, Layer]:
        if isinstance(node, Pairs) and len(node.pairs) > _MOST_PROFILES:
            raise mistake(node.place, f"more than {_MOST_PROFILES} profiles")
        return entries(node)

    return Shape(read, {"type": ["object", "null"], "additionalProperties": profile.schema})


def _profile_name(name: str) -> str:
    if bare(name) == DEFAULT_PROFILE:
        raise ValueError(f"{quoted(name)} is the name for the file without any profile; choose another")
    return name


def _app_block(bindings: Shape[Any]) -> Shape[AppBlock]:
    def build(fields: dict[str, Any]) -> AppBlock:
        if not fields.keys() & {"match", "title"}:
            raise ValueError('this block needs "match", "title" or both')
        # `match: firefox, chromium` is a list that lacks its brackets.
        names = [name.strip() for names in fields.get("match", ()) for name in names.split(",")]
        if not all(names):
            raise ValueError('"match" holds an empty name')
        return AppBlock.for_apps(names, fields.get("title", ()), fields["bindings"])

    fields = {
        "match": one_or_more(text("an application")).described("Applications, under any of their usual names."),
        "title": one_or_more(text("part of a title")).described("Text that the window's title must contain."),
        "bindings": bindings,
    }
    return record("setting", fields, required=("bindings",)).then(build).described("One block.", title="app")


def _wake(gestures: Collection[str]) -> Shape[Wake | None]:
    gesture = choice("gesture", gestures)
    options = record("option", {"gesture": gesture, "seconds": number("seconds", 1, 3600, SECONDS)}, ("gesture",))
    shape = either(Pairs, options.then(lambda fields: Wake(**fields)), gesture.then(Wake))
    schema = {"anyOf": [*shape.schema["anyOf"], {"enum": ["none"]}]}
    return Shape(lambda node: None if is_none(node) else shape.read(node), schema)
