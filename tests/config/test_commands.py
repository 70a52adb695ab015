"""`gestured check`, `edit` and `schema`, and the examples in the manual."""

import errno
import json
import re
import shlex
import subprocess
import sys
import tomllib
from importlib import import_module
from inspect import signature
from pathlib import Path
from unittest.mock import Mock

import jsonschema
import pytest
import yaml

from gestured.atomic_write import write_atomically
from gestured.cli.main import main
from gestured.cli.parser import make_parser
from gestured.config import load, load_default, user_file
from gestured.config.listing import listing
from gestured.config.loading import presets
from gestured.config.schema import json_schema

ROOT = Path(__file__).parents[2]
EXAMPLES = [
    pytest.param(example, id=f"{page.name}-{number}")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    for number, example in enumerate(re.findall(r"```ya?ml\n(.*?)```", page.read_text("utf-8"), re.DOTALL), 1)
]


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("VISUAL", raising=False)


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(json_schema())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_check_lists_the_default_when_there_is_no_file(capsys):
    assert main(["check"]) == 0
    assert re.search(r"swipe_right +keys ctrl\+tab\n", capsys.readouterr().out)
    assert not user_file().exists()


def test_check_fails_with_a_line_for_each_mistake(write, capsys):
    path = write("bindings:\n  psuh: none\n  fold_up: {keys: entr}\n")
    assert main(["check", str(path)]) == 1
    assert capsys.readouterr().err.splitlines() == [
        f'{path}:2: unknown gesture "psuh"; did you mean "push"?',
        f'{path}:3: unknown key "entr"; did you mean "enter"?',
    ]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("bindings: {push: {run: no-such-program}}", 'cannot do "run no-such-program" here: there is no program'),
        ("bindings: {push: {gestured: disarm}}", "this disarms, and no gesture is bound to {gestured: arm}"),
        ("{wake: push, bindings: {push: {wait: 1}}}", "this never runs, because push is the wake gesture"),
    ],
)
def test_check_warns_of_what_will_not_work(write, capsys, content, warning):
    assert main(["check", str(path := write(content))]) == 0
    assert f"{path}:1: warning: {warning}" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["--help", "check", "status"])
def test_quick_commands_load_no_heavy_library(command, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    script = f"from gestured.cli.main import main; main([{command!r}])"
    imports = subprocess.run([sys.executable, "-X", "importtime", "-c", script], capture_output=True, text=True).stderr
    loaded = set(re.findall(r"\| +(\w+)$", imports, re.MULTILINE))
    assert "argparse" in loaded
    assert not loaded & {"cv2", "onnxruntime", "numpy", "torch", "rich", "dbus_fast", "Xlib"}


def test_a_reader_that_leaves_early_gets_no_traceback():
    script = "import sys; from gestured.cli.main import main; sys.stdin.read(); sys.exit(main(['schema']))"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_edit_creates_a_file_that_means_the_default_and_opens_it(tmp_path, monkeypatch):
    monkeypatch.setenv("EDITOR", f"cp -t {shlex.quote(str(tmp_path))}")
    assert main(["edit"]) == 0
    assert list(listing(load(tmp_path / "bindings.yaml"))) == list(listing(load_default()))
    schema_name = re.search(r"\$schema=(\S+)", user_file().read_text())[1]
    assert user_file().with_name(schema_name).read_text() == json_schema()


def test_the_new_files_examples_work_when_uncommented(write, monkeypatch, validator):
    monkeypatch.setenv("EDITOR", "true")
    main(["edit"])
    validator.validate(yaml.safe_load(user_file().read_text()))
    profile = load(
        write(re.sub(r"(?m)^( +# |# (?=sensitivity:|overlay:))", uncomment, user_file().read_text()))
    ).profile()
    assert profile.settings.overlay == "discreet"
    assert str(*profile.bindings.actions_for("pinch", "vlc")) == "keys m"


def uncomment(match):
    return match[0].removesuffix("# ")


def test_edit_leaves_an_existing_file_alone_and_shows_its_mistakes(monkeypatch, capsys):
    user_file().parent.mkdir(parents=True)
    user_file().write_bytes(b"hand: foot\r\n")
    monkeypatch.setenv("EDITOR", "true")
    assert main(["edit"]) == 1
    assert user_file().read_bytes() == b"hand: foot\r\n"
    assert ':1: unknown hand "foot"' in capsys.readouterr().err


def test_edit_without_an_editor_says_where_the_file_is(monkeypatch, capsys):
    monkeypatch.setenv("EDITOR", "no-such-editor")
    assert main(["edit"]) == 1
    assert f"open {user_file()} yourself" in capsys.readouterr().err


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_in_the_manual_loads_and_fits_the_schema(write, validator, example):
    assert "default" in load(write(example)).profiles
    validator.validate(yaml.safe_load(example))


@pytest.mark.parametrize("preset", presets())
def test_the_presets_fit_the_schema(validator, preset):
    assert validator.is_valid(yaml.safe_load(presets()[preset].read_text()))


@pytest.mark.parametrize(
    "wrong",
    [
        "bindngs: {}",
        "bindings: {psuh: none}",
        "bindings: {push: {media: nxt}}",
        "bindings: {push: {keys: a, type: b}}",
        "apps: [{match: a, title: b, bindings: {push: {volume: 101}}}]",
        "profiles: {a: {hand: foot}}",
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(validator, mistakes, wrong):
    assert mistakes(wrong)
    assert not validator.is_valid(yaml.safe_load(wrong))


def test_help_starts_with_setup_and_each_command_in_it_has_its_function(capsys):
    assert main([]) == 2
    names = re.findall(r"(?m)^  ([a-z]+)  ", capsys.readouterr().err)
    assert names[0] == "setup"
    needed = {"sensitivity": ["low"]} | {
        name: ["x"] for name in ["trigger", "teach", "forget", "recognize", "eval", "record"]
    }
    for name in names:
        module, function = make_parser().parse_args([name, *needed.get(name, ())]).function.split(".")
        assert list(signature(getattr(import_module(f"gestured.cli.{module}"), function)).parameters) == ["arguments"]


def test_version_is_the_packages(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert capsys.readouterr().out == f"gestured {version}\n"


def test_edit_on_a_full_disk_leaves_no_file_that_would_pass_for_the_bindings(monkeypatch, capsys):
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert main(["edit"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert list(user_file().parent.iterdir()) == []


def test_a_failed_write_names_the_file_and_nothing_else(tmp_path):
    with pytest.raises(OSError) as failure:
        write_atomically(tmp_path, b"")
    assert str(failure.value).endswith(repr(str(tmp_path)))
