"""`rulekit schema`: the JSON Schema of a rule file."""

from __future__ import annotations

import click


@click.command("schema")
def command() -> None:
    """Print a JSON Schema, for completion and hover help in an editor.

    Save it, and start a rule file with the line

    \b
      # yaml-language-server: $schema=rulekit.schema.json

    \b
    Example:
      rulekit schema > rulekit.schema.json
    """
    import json

    from rulekit.syntax import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
