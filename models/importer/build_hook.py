"""The hatchling hook that puts the hand networks and the data folders into the wheel."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_DATA = ("bindings", "models/default", "models/fingers", "models/hand", "models/wake/wake.onnx", "systemd")


class HandNetworksHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        sys.path.insert(0, str(root / "models"))  # hatchling loads this file alone, outside its package
        from importer.hand_networks import HandNetworksError, write_hand_networks

        try:
            write_hand_networks(root / "models" / "hand")
        except HandNetworksError as error:
            sys.exit(str(error))
        if version != "editable":  # an editable install reads the folders where they are
            build_data["force_include"] |= {str(root / name): f"gestured/{name}" for name in _DATA}
