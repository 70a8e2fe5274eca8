"""Every example in the manual and in the docstrings runs as shown."""

import doctest
import re
from pathlib import Path

import pytest

import queens_rs
from processes import HAS_THREADS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def failures(text, name, scope):
    code = "\n".join(re.findall(r"(?m)^ *>>> .*", text))
    for module, sign in ("numpy", "_array|legal_mask"), ("matplotlib", "matplotlib"):
        if re.search(sign, code):
            pytest.importorskip(module)
    if "thread" in code.lower() and not HAS_THREADS:
        pytest.skip("needs threads")
    examples = doctest.DocTestParser().get_doctest(text, scope, name, name, 0)
    return doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert failures(re.sub(r"(?m)^```.*", "", text), page.name, {}) == 0
    for link in re.findall(r"\]\((?!https?:|#)([\w./-]+)", text):
        assert (page.parent / link).exists()


@pytest.mark.parametrize("name", ["__doc__", *queens_rs.__all__])
def test_docstring(name):
    item = getattr(queens_rs, name)
    text = item if name == "__doc__" else item.__doc__
    assert text
    assert failures(text, name, {name: getattr(queens_rs, name) for name in queens_rs.__all__}) == 0


def test_the_pictures_are_current():
    moves = "d4e4e3e8e2e7e6f5c4d2h6d6g5c5e1b5f3e5g6d5"
    pictures = {
        "queens.svg": queens_rs.to_svg((0, 4, 7, 5, 2, 6, 1, 5), blocked=[(1, 1), (7, 3)]),
        "renju.svg": queens_rs.Game.from_pos(moves, 9, rule="renju").to_svg(),
    }
    for name, svg in pictures.items():
        assert (ROOT / "docs" / "img" / name).read_text() == svg


def test_the_renjunet_recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    games = '<game id="1"><move>h8 h9 j10</move></game><game id="2"><move/></game>'
    (tmp_path / "renjunet.rif").write_text(f"<database><games>{games}</games></database>")
    (recipe,) = re.findall(r"(?s)```python(.*?)```", (ROOT / "docs/records.md").read_text("utf-8"))
    exec(recipe, scope := {})
    assert [game.to_pos() for game in scope["games"]] == ["h8h9j10", ""]


def test_the_program_that_finishes_the_post(capsys):
    (program,) = re.findall(r"(?s)```python(.*?)```", (ROOT / "docs/post.md").read_text("utf-8"))
    typed = iter(["what", "0,0", *(f"{x},{y}" for x in range(1, 8) for y in range(1, 8))])
    exec(program, scope := {"input": lambda prompt: next(typed)})
    printed = capsys.readouterr().out
    assert "off the board" in printed
    assert printed.endswith(f"{scope['game']}\n{scope['game'].outcome}\n")
