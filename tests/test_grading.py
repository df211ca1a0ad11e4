"""The real nbgrader marks the lab, by the commands in docs/grading.md."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

nbgrader_api = pytest.importorskip("nbgrader.api", reason="the grading extra is not installed")
nbformat = pytest.importorskip("nbformat")

LAB = Path(__file__).parent.parent / "teacher" / "lab"
NOTEBOOK = Path("som_lab", "som_lab.ipynb")
MASTER = nbformat.read(LAB / "source" / NOTEBOOK, 4)

FULL_MARKS = {
    "test_hand_winner": 1,
    "test_hand_weights": 2,
    "test_winner": 2,
    "test_influence": 2,
    "test_one_step": 2,
    "test_epochs": 2,
    "test_fair_say": 1,
    "test_order_and_fit": 2,
}


def name_of(cell):
    return cell.metadata.nbgrader.grade_id


RIGHT = {name_of(cell): cell.source for cell in MASTER.cells if cell.metadata.nbgrader.solution}


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def answered(notebook, answers):
    filled = nbformat.from_dict(notebook)
    for cell in filled.cells:
        cell.source = answers.get(name_of(cell), cell.source)
    return filled


def nbgrader(folder, *arguments):
    subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=folder, check=True)


def test_nbgrader_marks_a_right_a_blank_and_a_wrong_submission(tmp_path):
    shutil.copytree(LAB / "source", tmp_path / "source")
    shutil.copy(LAB / "nbgrader_config.py", tmp_path)
    nbgrader(tmp_path, "generate_assignment", "som_lab")
    released = nbformat.read(tmp_path / "release" / NOTEBOOK, 4)
    for secret in ("def hidden_", "SOLUTION", "HIDDEN", "argmin", "proline", 'scale="standard"'):
        assert secret in "".join(cell.source for cell in MASTER.cells)
        assert secret not in "".join(cell.source for cell in released.cells)

    wrong = RIGHT | {
        "hand": RIGHT["hand"] + "\nhand_weights[1][0] += 0.1",
        "train": edited(RIGHT["train"], "(1 + epoch)", "1"),
        "mended": edited(RIGHT["mended"], "st.exponential(4, 0.7)", "0.1"),
        "test_epochs": "pass",  # emptying a check earns nothing
    }
    for student, answers in {"right": RIGHT, "blank": {}, "wrong": wrong}.items():
        path = tmp_path / "submitted" / student / NOTEBOOK
        path.parent.mkdir(parents=True)
        nbformat.write(answered(released, answers), path)
    nbgrader(tmp_path, "autograde", "som_lab")

    with nbgrader_api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        marks = {
            student: {
                n: book.find_grade(n, "som_lab", "som_lab", student).score for n in FULL_MARKS
            }
            for student in ("right", "blank", "wrong")
        }
        right, blank = (book.find_submission("som_lab", name) for name in ("right", "blank"))
        assert (right.score, right.max_score, right.max_written_score) == (14, 20, 6)
        assert right.needs_manual_grade and blank.score == 0
    lost = dict.fromkeys(["test_hand_weights", "test_epochs", "test_order_and_fit"], 0)
    assert marks == {
        "right": FULL_MARKS,
        "blank": dict.fromkeys(FULL_MARKS, 0),
        "wrong": FULL_MARKS | lost,
    }


def failed_checks(changes):
    """Run the master here, with some cells changed. This is far quicker than a kernel."""
    space, passed = {}, set()
    for cell in answered(MASTER, changes).cells:
        if cell.cell_type == "code":
            with suppress(AssertionError):
                exec(cell.source, space)
                passed.add(name_of(cell))
    return set(FULL_MARKS) - passed


@pytest.mark.parametrize(
    "distance",
    [
        "st.exercises.EXERCISES['distance'].right(weights, x)",
        "st.manhattan(weights, x) * 0 + (abs(x - weights) ** 3).sum(axis=1)",
        "((x - weights) ** 2).sum(axis=1)",
        "hidden_distance(x - weights)",
    ],
)
def test_borrowed_answers_earn_nothing(distance):
    borrowed = f"def winner(weights, x):\n    return np.argmin({distance})"
    assert {"test_winner", "test_epochs"} <= failed_checks({"winner": borrowed})


def test_changing_one_cell_makes_the_published_answers_fail():
    term = next(cell.source for cell in MASTER.cells if name_of(cell) == "this_term")
    changes = {"** 3": "** 4", "radius) ** 2": "radius) ** 3", "0.5 / (1 +": "0.8 / (2 +"}
    mended = {name: RIGHT[name] for name in ("winner", "influence", "train")}
    for (old, new), name in zip(changes.items(), mended, strict=True):
        term, mended[name] = edited(term, old, new), edited(mended[name], old, new)
    term = edited(term, "SEED = 1", "SEED = 2")
    code = {"test_winner", "test_influence", "test_one_step", "test_epochs"}
    assert failed_checks({"this_term": term}) >= code | {"test_hand_weights"}
    assert failed_checks({"this_term": term} | mended) <= {"test_hand_winner", "test_hand_weights"}


def test_the_master_is_stored_without_outputs():
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in MASTER.cells)
