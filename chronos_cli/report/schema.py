"""A JSON Schema in the reader's language."""

import json

from chronos_cli.base.message import tr
from chronos_cli.pack.schema.catalog import Schema, schema_text


def render_schema(kind: str) -> str:
    return json.dumps(json.loads(schema_text(kind), object_hook=_translated), ensure_ascii=False, indent=2) + "\n"


def _translated(part: Schema) -> Schema:
    # A map of properties may have a key named "description" too, but its value is a schema.
    if isinstance(part.get("description"), str):
        part["description"] = tr(part["description"])
    return part
