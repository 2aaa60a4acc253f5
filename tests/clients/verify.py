"""Checks the generated clients in a folder against the OpenAPI document, and their echoes against the replies."""

import json
import re
import sys
from datetime import datetime
from pathlib import Path

DOCUMENT = json.loads(Path("openapi/openapi.json").read_text())

# Where each generator puts its operations and its models.
LAYOUTS = {
    "kotlin": ("src/main/kotlin/org/openapitools/client/apis", "src/main/kotlin/org/openapitools/client/models"),
    "swift6": ("Sources/OpenAPIClient/APIs", "Sources/OpenAPIClient/Models"),
    "dart": ("lib/api", "lib/model"),
    "typescript-fetch": ("apis", "models"),
}


def plain(name):
    """Generators change a name's case, and put `Model` before a reserved word."""
    return name.lower().replace("_", "").removeprefix("model")


def check_operations(folder):
    code = "".join(file.read_text() for file in folder.iterdir())
    declared = {plain(name) for name in re.findall(r"(?:fun|func|async|Future<.*?>) (\w+)\(", code)}
    operations = [operation["operationId"] for path in DOCUMENT["paths"].values() for operation in path.values()]
    missing = [operation for operation in operations if plain(operation) not in declared]
    assert not missing, f"{folder} lacks {missing}"
    return len(operations)


def fields_of(schema):
    """A schema that is another or null has the other's fields."""
    if "oneOf" in schema:
        schema = DOCUMENT["components"]["schemas"][schema["oneOf"][0]["$ref"].rpartition("/")[2]]
    return schema["properties"]


def check_models(folder):
    models = {plain(file.stem): file.read_text() for file in folder.iterdir() if file.stem != "index"}
    schemas = {plain(name): schema for name, schema in DOCUMENT["components"]["schemas"].items()}
    assert models.keys() == schemas.keys(), f"{folder} differs by {sorted(models.keys() ^ schemas.keys())}"
    for name, schema in schemas.items():
        fields = fields_of(schema)
        missing = [field for field in fields if not re.search(rf"""["']{field}["']|case `?{field}\b""", models[name])]
        assert fields and not missing, f"{name} in {folder} lacks {missing}"
    return len(schemas)


def essence(value):
    """What is left of JSON when null, empty and absent are one, and so are the spellings of an instant."""
    if isinstance(value, dict):
        return {
            key: essence(part) for key, part in value.items() if part not in (None, [], {}) and key != "later_field"
        }
    if isinstance(value, list):
        return [essence(part) for part in value]
    if isinstance(value, str) and re.fullmatch(r"\d{4}-.*T.*Z", value):
        return datetime.fromisoformat(value)
    return value


def check_echoes(replies, echoes):
    names = sorted(file.name for file in replies.iterdir())
    assert "under_appeal" in "".join((replies / name).read_text() for name in names)
    for name in names:
        sent, echoed = (essence(json.loads((folder / name).read_text())) for folder in (replies, echoes))
        assert sent == echoed, f"{echoes / name} is {echoed}, not {sent}"
    return len(names)


root = Path(sys.argv[1])
for generator, (apis, models) in LAYOUTS.items():
    client = root / generator
    print(f"{generator}: {check_operations(client / apis)} operations, {check_models(client / models)} models")
for language in ("kotlin", "dart"):
    print(f"{language}: {check_echoes(root / 'replies', root / f'{language}-echoes')} replies read whole")
