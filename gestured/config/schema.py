"""The JSON Schema of a bindings file, for editors."""

import json
from collections.abc import Collection
from typing import Any

from gestured.config.loading import Loader
from gestured.gestures import GESTURES


def json_schema(gestures: Collection[str] = GESTURES) -> str:
    definitions: dict[str, Any] = {}

    def with_references(part: Any) -> Any:
        if isinstance(part, list):
            return [with_references(each) for each in part]
        if not isinstance(part, dict):
            return part
        schema = {key: with_references(value) for key, value in part.items()}
        if not isinstance(title := schema.get("title"), str):
            return schema
        definitions[title] = schema
        return {"$ref": f"#/definitions/{title}"}

    root = with_references(Loader(gestures).shape.schema)
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "gestured bindings"}
    return json.dumps(head | root | {"definitions": definitions}, indent=2) + "\n"
