"""Runs the manual's commands and programs, page by page, and follows its links."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rerack_cli.commands.research import with_default_benchmark
from rerack_cli.main import build_parser

ROOT = Path(__file__).parents[3]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

# These need a person, a robot, a cluster, fonts or minutes. Their words are still checked.
NOT_RUN = re.compile(
    r"--view|--gui|gazebo|--cluster|\.onnx|^(view|calibrate|train digits|bench see|bench view)"
    r"|^gesture(?!.*--video)|^bench( --.*)?$|patrol|examples/bow"
)
# The last of an option counts, so these shorten a command.
SHORTER = {
    "bench inspect": "--worlds 1 --budget 2",
    "bench mission": "--worlds 1 --seed 212 --jobs 1",
    "eval look": "--episodes 1 --budget 9 --no-baselines",
    "eval": "--episodes 1",
    "learn --sim embedded": "small.yaml",
    "run --tree": "small.yaml",
    "train gesture": "--updates 2",
    "train look": "--steps 200",
    "train pallet": "--steps 1",
    "train reach": "--episodes 1 --jobs 1",
}
SMALL = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: pink, x: 0.7, y: 0}]
blocks: [{label: 5, x: 2.2, y: 0.9, yaw: 0}]
goal: {pink: 5}
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    """Without the word rerack. A synopsis, with its [options], is no command."""
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        for part in line.split(" && "):
            words = shlex.split(part, comments=True)
            if words[:1] == ["docker"]:
                continue
            if "rerack" in words and not any(word.startswith("[") for word in words):
                yield words[words.index("rerack") + 1 :]


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """What the pages take a reader to have."""
    monkeypatch.chdir(tmp_path)
    Path("small.yaml").write_text(SMALL)
    Path("boxes.csv").write_text(blocks(ROOT / "docs/pallet.md", "csv")[0])
    for folder in ("config", "examples"):
        Path(folder).symlink_to(ROOT / folder)
    shutil.copy(ROOT / "examples/bow.py", "bow.py")
    for name in ("mine.csv", "CSV"):
        shutil.copy(ROOT / "src/rerack_skills/rerack_skills/gesture/gestures.csv", name)
    for name in ("photo.jpg", "frame.png"):
        shutil.copy(ROOT / "docs/viewer.png", name)


@each_page
def test_every_command_is_one_that_rerack_takes(page):
    for words in commands(page):
        assert build_parser().parse_args(with_default_benchmark(words)).handler


@pytest.mark.extra
@pytest.mark.usefixtures("readers_files")
@each_page
def test_the_commands_and_programs_run(page, rerack, request, monkeypatch):
    pytest.importorskip("torch")
    if page.name == "gesture.md":
        monkeypatch.setenv("MENAGERIE_ROOT", str(request.getfixturevalue("shared_data")))
    for words in commands(page):
        if not NOT_RUN.search(line := " ".join(words)):
            shorter = next((more for start, more in SHORTER.items() if line.startswith(start)), "")
            status, said = rerack(*words, *shorter.split())
            assert status == 0, (line, said)
    for program in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", program], check=True)


def test_the_tutorial_starts_with_a_short_file_and_the_command_that_runs_it():
    program = blocks(ROOT / "docs/tutorial.md", "python")[0]
    assert program == (ROOT / "examples/bow.py").read_text()
    assert len(program.splitlines()) <= 30
    imported = set(re.findall(r"^(?:from|import) (\w+)", program, re.MULTILINE))
    assert imported <= {"rerack", "py_trees", *sys.stdlib_module_names}
    assert next(commands(ROOT / "docs/tutorial.md")) == ["run", "--tree", "bow.py:bowing"]


@each_page
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], file


def test_the_readme_lists_every_page():
    listed = set(
        re.findall(r"^\| \[.*?\]\((docs/\w+\.md)\)", (ROOT / "README.md").read_text(), re.M)
    )
    assert listed == {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}
