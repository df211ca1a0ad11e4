import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in EXAMPLE.findall(page.read_text("utf-8")):
        exec(compile(example, page.name, "exec"), names)


def test_imports_point_one_way():
    package, imports = ROOT / "sofm_teach", {}
    for file in package.rglob("*.py"):
        name = file.relative_to(package).with_suffix("").parts
        imports[name] = set()
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                targets = [node.module] if node.module else [alias.name for alias in node.names]
                imports[name] |= {(*name[: -node.level], *target.split(".")) for target in targets}
    assert imports["core",] == set()
    TopologicalSorter(imports).prepare()  # this raises on a cycle
    for lower in imports.keys() - {("__main__",)}:
        above = {"explorer", "exercises"} - {lower[0]}
        assert not above & {target[0] for target in imports[lower]}, lower
