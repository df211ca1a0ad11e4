"""The widgets in a real JupyterLab, checked against the run in its kernel."""

import base64
import os
import re

import pytest
from playwright.sync_api import expect

from tools.lab import ask, command, find_browser, running

expect.set_options(timeout=30_000)

SETUP = """
import asyncio, base64, numpy as np, sofm_teach as st
X = np.random.default_rng(0).random((50, 2))
faulty = []
def shape(distance, radius):
    if faulty:
        raise RuntimeError("my <b>slip</b>")
    return st.gaussian(distance, radius)
som = st.SOM(st.rect(3, 4), neighborhood=shape, seed=0)
run = som.train(X, steps=5000)
made = []
def pixel(ax, place):
    x, y = ax.transData.transform(place)
    return {"x": float(x), "y": 300 - float(y)}
"""
EXPLORE = "e = st.explore(run); made.append(e); e"


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    if find_browser() is None:
        reason = "no Chromium or Chrome on the PATH: install one, or set SOFM_BROWSER to its path"
        (pytest.fail if os.environ.get("SOFM_REQUIRE_BROWSER") else pytest.skip)(reason)
    with (
        running(tmp_path_factory.mktemp("a lab")) as lab,
        lab.open(lab.write([SETUP, "b = st.browse(som, X); b", EXPLORE])) as page,
    ):
        command(page, "notebook:run-all-cells")
        yield page


class Widget:
    def __init__(self, page, cell):
        self.page, self.root = page, page.locator(".jp-CodeCell").nth(cell).locator(".sofm")
        self.picture, self.status = (self.root.locator(f".sofm-{p}") for p in ("picture", "status"))
        self.tool = self.root.locator(".sofm-tool")

    def button(self, name):
        return self.root.get_by_role("button", name=re.compile(f"{name}$"))

    def show(self, tool):
        self.button("More").click()
        self.root.get_by_label("Show", exact=True).select_option(tool)

    def click_unit(self, unit, ax="e.state.scene.panels[1][1].ax"):
        self.picture.click(position=ask(self.page, f"pixel({ax}, som.grid.positions[{unit}])"))

    def shows(self, step):
        """The words and the very pixels are those of that step of the run."""
        expect(self.status).to_contain_text(f"Step {step} of")
        winner = ask(self.page, f"run[{step}].winner")
        expect(self.status).to_contain_text(f"winner: unit {winner} ")
        shown = self.picture.evaluate(
            "async img => [...new Uint8Array(await (await fetch(img.src)).arrayBuffer())]"
        )
        assert bytes(shown) == base64.b64decode(
            ask(self.page, f"base64.b64encode(e.render({step})).decode()")
        )


def rerun(page):
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 2")
    command(page, "notebook:run-cell")


@pytest.fixture
def explorer(notebook):
    rerun(notebook)
    widget = Widget(notebook, 2)
    widget.shows(0)
    return widget


def test_next_back_last_and_first(explorer):
    for name, step in [("Next", 1), ("Next", 2), ("Back", 1), ("Last", 4999), ("First", 0)]:
        explorer.button(name).click()
        explorer.shows(step)


def test_twenty_fast_clicks_end_twenty_steps_on(explorer):
    explorer.button("Next").evaluate("button => { for (let i = 0; i < 20; i++) button.click() }")
    explorer.shows(20)
    assert ask(explorer.page, "e.step") == 20


def test_play_skips_no_step_and_pause_holds(explorer):
    explorer.status.evaluate(
        """status => { window.seen = []; new MutationObserver(records => records.forEach(record =>
            record.addedNodes.forEach(n => seen.push(...n.textContent.matchAll(/Step (\\d+)/g)))
        )).observe(status, {childList: true, subtree: true}) }"""
    )
    explorer.button("Play").click()
    explorer.page.wait_for_function("seen.length > 30")
    explorer.button("Pause").click()
    expect(explorer.button("Play")).to_be_visible()
    step = ask(explorer.page, "e.step")
    explorer.page.wait_for_timeout(300)
    explorer.shows(step)
    assert sorted(set(explorer.page.evaluate("seen.map(m => +m[1])"))) == list(range(1, step + 1))


def test_dragging_the_slider(explorer):
    track = explorer.root.locator(".noUi-base")
    explorer.root.locator(".noUi-handle").hover()
    box, mouse = track.bounding_box(), explorer.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, box["y"], steps=15)
    mouse.up()
    expect(explorer.status).to_contain_text(re.compile(r"Step 2[456]\d\d of"))
    explorer.page.wait_for_timeout(500)
    explorer.shows(ask(explorer.page, "e.step"))


def test_the_keyboard_steps_and_jumps(explorer):
    explorer.button("Next").focus()
    explorer.page.keyboard.press("Enter")
    explorer.page.keyboard.press("Space")
    explorer.shows(2)
    box = explorer.root.get_by_label("Step", exact=True)
    box.fill("1234")
    box.press("Enter")
    explorer.shows(1234)


def test_clicking_a_unit_shows_its_arithmetic_and_all_fits_a_laptop(explorer):
    explorer.show("arithmetic")
    unit = (ask(explorer.page, "run[0].winner") + 5) % 12
    explorer.click_unit(unit)
    expect(explorer.tool).to_contain_text(f"Unit {unit} is ")
    for weight in ask(explorer.page, f"run[0].after[{unit}].tolist()"):
        expect(explorer.tool).to_contain_text(f"= {weight:.4g}")
    assert explorer.root.bounding_box()["height"] < 640
    for part in (explorer.root, explorer.tool.locator(".beside")):
        assert part.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_an_error_in_a_students_function_shows_in_the_widget(explorer):
    explorer.show("settings")
    ask(explorer.page, "faulty.append(1)")
    try:
        seed = explorer.root.get_by_label("Seed")
        seed.fill("5")
        seed.press("Enter")
        expect(explorer.root.get_by_role("alert")).to_contain_text("RuntimeError: my <b>slip</b>")
    finally:
        ask(explorer.page, "faulty.clear()")


def test_running_the_cell_again_stops_the_old_player_and_frees_its_figure(explorer):
    explorer.button("Play").click()
    expect(explorer.status).not_to_contain_text("Step 0 of")
    rerun(explorer.page)
    assert ask(explorer.page, "[made[-2].playing, vars(made[-2].state)]") == [False, {}]
    explorer.shows(0)


def test_an_interrupt_during_play_leaves_a_working_explorer(explorer):
    explorer.button("Play").click()
    expect(explorer.status).not_to_contain_text("Step 0 of")
    command(explorer.page, "notebook:interrupt-kernel")
    explorer.button("Last").click()
    explorer.shows(4999)


def test_clicking_a_unit_of_the_browser_lists_its_rows(notebook):
    browser = Widget(notebook, 1)
    browser.click_unit(7, ax="b._axes[1]")
    expect(browser.tool).to_contain_text("Unit 7 (grid row 1, column 3)")
    listed = browser.tool.locator("td:first-child").all_inner_texts()
    assert sorted(map(int, listed)) == ask(notebook, "np.flatnonzero(som.winners(X) == 7).tolist()")
