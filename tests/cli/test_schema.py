import json

import jsonschema
import pytest
import yaml

from rulekit.source import shipped_games
from tests.terminal.driving import invoke


class EditorLoader(yaml.SafeLoader):
    """Editors read YAML 1.2, in which a status's key `on` is a word and not a flag."""


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def test_the_schema_takes_the_shipped_games_and_no_unknown_key():
    result = invoke("schema")
    schema = json.loads(result.stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in shipped_games().values():
        validator.validate(yaml.load(path.read_text(encoding="utf-8"), EditorLoader))
    with pytest.raises(jsonschema.ValidationError):
        validator.validate({"rulekit": 1, "bord": {}})
    assert all(key["description"] for key in schema["properties"].values())
