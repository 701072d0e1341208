"""Follows every page of the manual from top to bottom, as a reader would, in an empty folder.

| Block | Is |
| --- | --- |
| `sh`, or indented | Commands. Each must succeed, unless the output after it shows an error. |
| `text output` | Lines that the command before it prints. Those after a prompt are typed in. |
| `yaml` | A rule file, or else sections that are added to Duel. It must validate. |
| `yaml file=F` | Saved as F. |
| `yaml file=F under=KEY` | Added to F, below that key. |
| `yaml file=F replacing=WORD` | Put in F, in place of the line with that word. |
| `yaml file=F at=end` | Added at the end of F. |
| `csv file=F` | As `yaml file=F`. |
| `powershell` | The same commands as one of the page's `sh` blocks. |
| `python` | One script for each page. |

`my-game.yaml` stands for the reader's own game. test_cookbook.py takes the cookbook's recipes.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from rulekit.cli import cli
from rulekit.validate.validation import validate
from tests.docs.commands import check_script, run_line
from tests.docs.pages import PAGES, ROOT, anchors, blocks, inline_code, links, name_of

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)
PROMPT = re.compile(r"^\w+> (.*\n)", re.MULTILINE)
# An indented block that is a diagnostic or a comment has nothing to run.
NOT_COMMANDS = re.compile(r"\S+:\d+:\d+: |# ")


@each_page
def test_its_commands_and_rules_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "games", "games")
    found = blocks(page)
    if not any("rulekit new my-game" in block.text for block in found):
        run_line("rulekit new my-game")
    for block, following in zip(found, [*found[1:], None], strict=False):
        if block.language in ("yaml", "csv") and "file" in block.marks:
            edit(Path(block.marks["file"]), block)
        elif block.language == "yaml":
            if page.name != "cookbook.md":
                check_rules(block.text)
        elif block.language in ("sh", ""):
            if block.language or not NOT_COMMANDS.match(block.text):
                shown = following.text if following and "output" in following.marks else ""
                run_commands(block.text, shown)
        elif block.language == "powershell":
            assert as_posix(block.text) in [one.text for one in found if one.language == "sh"]
        else:
            assert block.language in ("text", "python"), f"No test runs {block.language} blocks."


def as_posix(commands):
    for windows, posix in (("py ", "python3 "), ("; ", " && "), ("Scripts", "bin"), ("\\", "/")):
        commands = commands.replace(windows, posix)
    return commands


def edit(file, block):
    text = block.text
    if key := block.marks.get("under"):
        text, count = re.subn(rf"(?m)^ *{key}:\n", lambda at: at[0] + text, file.read_text("utf-8"))
        assert count == 1
    elif word := block.marks.get("replacing"):
        text, count = re.subn(rf"(?m)^.*{word}.*\n", lambda _: text, file.read_text("utf-8"))
        assert count == 1
    elif block.marks.get("at") == "end":
        text = file.read_text("utf-8") + text
    file.write_text(text, encoding="utf-8")


def check_rules(text):
    start = "" if re.search(r"(?m)^rulekit:", text) else "rulekit: 1\nextends: duel\n"
    Path("snippet.yaml").write_text(start + text, encoding="utf-8")
    validation = validate("snippet.yaml", quick=True)
    assert not validation.count("error"), "\n".join(
        str(one.diagnostic) for one in validation.findings
    )


def run_commands(text, shown):
    lines = [line for line in text.replace("\\\n", " ").splitlines() if line.strip()]
    *earlier, last = (re.sub("^--set", "rulekit simulate duel --set", one) for one in lines)
    for line in earlier:
        assert run_line(line).status == 0, line
    ran = run_line(last, "".join(PROMPT.findall(shown)))
    assert ran.status == ("error[" in shown), last
    if ran.output is not None:
        printed = " ".join(ran.output.split())
        for line in shown.splitlines():
            assert " ".join(line.split()).removesuffix("...") in printed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text("utf-8")], ids=name_of
)
def test_its_python_runs_as_one_script(page, tmp_path):
    script = "\n".join(block.text for block in blocks(page) if block.language == "python")
    (tmp_path / "page.py").write_text(script, encoding="utf-8")
    command = [sys.executable, "page.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@each_page
def test_commands_inside_its_sentences_exist(page):
    """These may hold stand-ins such as FILE, so they cannot be run."""
    for code in inline_code(page):
        if re.match(r"python3? ", code):
            check_script(shlex.split(code)[1:])
        elif match := re.match(r"rulekit ([a-z]+)", code):
            command = cli.get_command(None, match[1])
            assert command, code
            options = {"--help", *(name for one in command.params for name in one.opts)}
            assert set(re.findall(r"--[a-z-]+", code)) <= options, code


@each_page
def test_its_links_lead_somewhere(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = page.parent / link.path if link.path else page
            assert target.exists(), link.path
            assert not link.fragment or link.fragment in anchors(target), link.geturl()


def test_the_readmes_test_command_is_what_ci_runs():
    last_line = (ROOT / ".ci/run").read_text().splitlines()[-1]
    assert f"{last_line}\n" in [block.text for block in blocks(ROOT / "README.md")]
