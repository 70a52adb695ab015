"""gestured train"""

import argparse
import os
import sys
from functools import partial
from importlib.util import find_spec

from gestured.cli.progress import progress
from gestured.errors import GesturedError
from gestured.training.plan import Plan

_MOST_EFFORT = {"simulated": 10, "context": 2, "recorded": 1000}  # simulated people are held in memory


def train(arguments: argparse.Namespace) -> None:
    plan = _plan(arguments)
    if not (find_spec("torch") and find_spec("onnx")):
        raise GesturedError("Training needs torch and onnx: install gestured with its [train] extra.")
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # with small pages, a quarter of torch's CPU time is page faults
    from gestured.training import recipe

    try:
        for line in recipe.train(plan, arguments.out, arguments.cache, progress, partial(print, file=sys.stderr)):
            print(line)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last checkpoint.", file=sys.stderr)
        raise


def _plan(arguments: argparse.Namespace) -> Plan:
    """An option that could have no effect is an error."""
    for_motion = {"--motion-input": arguments.motion_input, "--motion-size": arguments.motion_size}
    for_gesture = {"--encoder pixels": arguments.encoder == "pixels", "--relations": arguments.relations}
    for_real = {"--real": arguments.real}
    for_data = {
        "--encoder pixels": arguments.encoder == "pixels",
        f"--motion-size {arguments.motion_size}": arguments.motion_size not in (None, Plan.motion_side),
        "--class": arguments.classes,
        "--private": arguments.private,
        "--no-simulated": arguments.no_simulated,
        "--cache": arguments.cache,
    }
    networks = arguments.networks or ("gesture" if arguments.data and not any(for_motion.values()) else "both")
    for options, is_idle, cause in (
        (for_data, not arguments.data, "needs DATA: recorded clips to train on"),
        (for_motion, networks == "gesture", "is for MotionNet, which --networks gesture leaves as it is"),
        (for_real, arguments.data, "is for the built-in recipe, which takes no DATA"),
        ({"--networks context": networks == "context"}, arguments.data, "is for the built-in recipe, without DATA"),
        (for_gesture | for_motion, networks == "context", "has no part in --networks context"),
        ({"--leave-out": arguments.leave_out}, not arguments.real, "needs --real"),
        (for_gesture | for_real, networks == "motion", "is for GestureNet, which --networks motion leaves as it is"),
    ):
        if is_idle and (option := next((name for name, is_given in options.items() if is_given), None)):
            raise GesturedError(f"{option} {cause}")
    most = _MOST_EFFORT["recorded" if arguments.data else "context" if networks == "context" else "simulated"]
    if not 0 < arguments.effort <= most:
        raise GesturedError(f"--effort must be above 0 and at most {most}, not {arguments.effort:g}")
    if not 0 <= arguments.seed < 2**32:
        raise GesturedError(f"--seed must be from 0 to {2**32 - 1}")
    return Plan(
        arguments.data,
        tuple(arguments.classes),
        arguments.private,
        with_simulated=not arguments.no_simulated,
        trains_gesture_net=networks in ("gesture", "both"),
        trains_motion_net=networks in ("motion", "both"),
        trains_context_net=networks == "context",
        encoder=arguments.encoder,
        real=arguments.real,
        left_out=tuple(arguments.leave_out),
        scales=arguments.relations or Plan.scales,
        motion_form=arguments.motion_input or Plan.motion_form,
        motion_side=arguments.motion_size or Plan.motion_side,
        seed=arguments.seed,
        effort=arguments.effort,
    )
