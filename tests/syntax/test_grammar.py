"""The grammar has no conflict, its reserved words are known, and its cache is safe."""

import pytest

from rulekit.syntax import RESERVED_WORDS
from rulekit.syntax.code import grammar
from rulekit.syntax.words import JOINING_WORDS, YIELDING_WORDS


@pytest.fixture(scope="module")
def parser():
    return grammar.build_parser(strict=True)  # raises on any conflict


@pytest.fixture
def builds(monkeypatch, parser):
    made = []
    monkeypatch.setattr(grammar, "build_parser", lambda: made.append(1) or parser)
    return made


def test_a_word_is_reserved_where_it_could_be_taken_for_a_name(parser):
    spelling = {terminal.name: terminal.pattern.value for terminal in parser.terminals}
    states = parser.parse_interactive("", "statement").parser_state.parse_conf.states.values()
    rivals = {spelling.get(name, "") for state in states if "NAME" in state for name in state}
    words = {word for word in rivals if word.isalpha()} - {"end"}  # a keyword only before a text
    assert words - YIELDING_WORDS | JOINING_WORDS == RESERVED_WORDS


def test_the_tables_are_built_once(tmp_path, builds, parser):
    grammar.load_parser(tmp_path / "cache")
    assert len(grammar.load_parser(tmp_path / "cache").rules) == len(parser.rules)
    assert len(builds) == 1


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9] + b"x" + data[-8:]])
def test_damaged_tables_are_built_again_and_replaced(tmp_path, builds, damage):
    grammar.load_parser(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    grammar.load_parser(tmp_path)
    grammar.load_parser(tmp_path)
    assert len(builds) == 2


def test_a_folder_that_others_can_write_to_is_not_trusted(tmp_path, builds):
    grammar.load_parser(tmp_path)
    tmp_path.chmod(0o777)
    grammar.load_parser(tmp_path)
    assert len(builds) == 2


def test_a_folder_that_cannot_be_made_is_done_without(tmp_path, builds, parser):
    (tmp_path / "file").touch()
    assert grammar.load_parser(tmp_path / "file" / "cache") is parser
