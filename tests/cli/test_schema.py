import json

import jsonschema
import pytest
import yaml

from rulekit.source import shipped_games
from tests.terminal.driving import invoke


def test_the_schema_takes_the_shipped_games_and_no_unknown_key():
    result = invoke("schema")
    schema = json.loads(result.stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in shipped_games().values():
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
    with pytest.raises(jsonschema.ValidationError):
        validator.validate({"rulekit": 1, "bord": {}})
    assert all(key["description"] for key in schema["properties"].values())
