"""The explorer's logic, with no browser. `test_explorer_in_browser.py` checks its wiring."""

import asyncio
import gc
import re
import weakref
from io import BytesIO

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import sofm_teach as st
from sofm_teach.explorer import live, picture, views
from sofm_teach.explorer.markup import number
from sofm_teach.explorer.moment import Phase
from sofm_teach.explorer.widget import TOOLS

POINTS = pd.DataFrame(np.random.default_rng(0).random((10, 2)), columns=["<b>wide</b>", "$\\tall$"])


@pytest.fixture
def run():
    return st.SOM(st.rect(2, 3), seed=0, init="uniform").train(POINTS, epochs=4)


def text(widget):
    return re.sub(r"<[^>]+>", " ", widget.value)


def pixel_of(explorer, panel, place):
    x, y = explorer.state.scene.panels[panel][1].ax.transData.transform(place)
    return int(x), int(views.HEIGHT - y)


def click_unit(explorer, unit):
    explorer.click(*pixel_of(explorer, 1, explorer.run.settings.grid.positions[unit]))


def test_buttons_move_by_step_epoch_and_phase_and_stop_at_the_ends(run):
    explorer = st.explore(run)
    c = explorer.controls

    def after(*buttons):
        for button in buttons:
            button.click()
        assert c.slider.value == c.number.value == explorer.step
        return explorer.step, explorer.state.phase

    assert after(c.back, c.next, c.next, c.next, c.back) == (2, Phase.UPDATE)
    c.by.value = "epoch"
    assert [after(b)[0] for b in (c.next, c.next, c.back, c.back)] == [9, 19, 9, 0]
    c.by.value = "phase"
    assert after(c.first) == (0, Phase.SAMPLE)
    assert after(*[c.next] * 7) == (1, Phase.WINNER)
    assert after(*[c.back] * 3) == (0, Phase.UPDATE)
    assert after(c.last, c.next) == (39, Phase.UPDATE)


def test_setting_the_step_shows_that_step_and_render_does_not_move(run):
    explorer = st.explore(run)
    explorer.step = 17
    assert bytes(explorer.picture.value) == explorer.render(17) != explorer.render(16)
    assert explorer.step == 17
    assert f"winner: unit {run[17].winner} " in explorer.picture.caption
    with pytest.raises(IndexError):
        explorer.step = 40


def test_the_jump_finds_where_the_radius_drops():
    som = st.SOM(st.line(2), rate=st.geometric(0.6, 0.5), radius=st.drop(1, 0, 0.02))
    explorer = st.explore(som.train(POINTS, until_rate_below=0.01))
    explorer.controls.jump.click()
    assert explorer.step == 50


def test_tiles_have_the_colors_of_their_units():
    run = st.SOM(st.hexagonal(4, 5), init="uniform", radius=0, seed=0).train(
        st.datasets.colors(9), steps=9
    )
    explorer = st.explore(run)
    image = Image.open(BytesIO(explorer.render(5)))
    for unit in set(range(20)) - {run[5].winner}:
        place = run.settings.grid.positions[unit]
        assert_allclose(
            image.getpixel(pixel_of(explorer, 0, place)), run[5].after[unit] * 255, atol=1
        )


@pytest.mark.parametrize(
    ("table", "view"),
    [
        (st.datasets.colors(9), "colors"),
        (st.datasets.xyz(), "mesh"),
        (st.datasets.xyz().T, "profiles"),
        (st.datasets.wine(), "pca"),
        (np.array([[3.0]]), "mesh"),
    ],
)
@pytest.mark.parametrize("batch", [False, True])
def test_the_view_suits_the_data_and_every_view_phase_and_tool_works(table, view, batch):
    som = st.SOM(st.hexagonal(2, 2, wrap=True), seed=0)
    explorer = st.explore(
        som.train_batch(table, epochs=9) if batch else som.train(table, steps=9), by="phase"
    )
    c = explorer.controls
    assert c.view.value == view
    for _, other in list(c.view.options):
        c.view.value = other
        for _ in Phase:
            c.next.click()
            assert not text(explorer.problem).strip()
    for tool in TOOLS:
        c.tool.value = tool
        c.back.click()
        assert not text(explorer.problem).strip()


def test_the_arithmetic_is_that_of_the_clicked_unit_in_the_users_names(run):
    explorer = st.explore(run, step=3, show="arithmetic")
    step = run[3]
    unit = (step.winner + 1) % 6
    click_unit(explorer, unit)
    shown = text(explorer.tool.text)
    for value in (*step.distances, *step.after[unit], *step.before[unit], step.influence[unit]):
        assert number(value) in shown
    assert "&lt;b&gt;wide&lt;/b&gt;" in shown


def test_a_guess_hides_the_winner_and_then_explains(run):
    explorer = st.explore(run, step=3, show="guess")
    assert "winner:" not in explorer.picture.caption
    click_unit(explorer, (run[3].winner + 1) % 6)
    assert f"scores only {number(run[3].distances.min())}" in text(explorer.tool.text)
    explorer.controls.next.click()
    assert "winner:" not in explorer.picture.caption
    explorer.click(*pixel_of(explorer, 0, run[4].before[run[4].winner]))
    assert re.search("Right.*1 of 2 right", text(explorer.tool.text))


def test_a_picked_sample_moves_the_map_on_show_and_not_the_run(run):
    explorer, recorded = st.explore(run, step=20, show="pick"), run[21].after
    explorer.click(*pixel_of(explorer, 0, [0.3, 0.6]))
    (moment,) = explorer.state.now()
    assert_allclose(moment.step.x, [0.3, 0.6], atol=0.01)
    assert_array_equal(moment.step.before, run[20].after)
    assert moment.step.winner == np.linalg.norm(run[20].after - moment.step.x, axis=1).argmin()
    explorer.controls.next.click()
    assert_array_equal(explorer.state.now()[0].weights, recorded)


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("rate_start", 0.9, "rate=st.exponential(0.9, 0.05)"),
        ("radius_end", 0, "radius=st.linear(1.5, 0.0)"),
        ("neighborhood", st.bubble, "neighborhood=st.bubble"),
        ("shape", "hexagonal", "st.hexagonal(2, 3)"),
        ("cols", 5, "st.rect(2, 5)"),
        ("seed", 8, "seed=8"),
        ("length", 70, "steps=70"),
    ],
)
def test_a_changed_setting_retrains_and_its_code_gives_the_same_run(run, name, value, code):
    explorer = st.explore(run, show="settings")
    explorer.tool.inputs[name].value = value
    assert code in text(explorer.tool.text)
    space = {"st": st, "X": POINTS}
    exec(explorer.run.code(), space)
    assert_array_equal(space["new_som"].weights, explorer.run[-1].after)
    assert explorer.run is not run


def test_a_bad_setting_shows_its_error_and_changes_nothing(run):
    explorer = st.explore(run, show="settings")
    explorer.tool.inputs["rows"].value = 10**6
    assert "the limit is" in text(explorer.problem)
    assert explorer.run is run
    assert explorer.tool.inputs["rows"].value == 2


def test_two_runs_of_different_lengths_share_one_slider(run):
    som = st.SOM(st.line(4), seed=0)
    explorer = st.explore({"<i>one": run, "two": som.train_batch(POINTS, epochs=5)}, step=-1)
    assert re.search(r"&lt;i&gt;one.*Step 39.*two.*Epoch 4", explorer.picture.caption)
    assert f"QE {number(som.quantization_error(POINTS), 3)}" in explorer.picture.caption


def test_play_waits_for_the_browser_shows_every_step_and_stops_at_the_end(run):
    explorer, shown = st.explore(run, step=20, speed=60), []
    explorer.picture.observe(lambda change: shown.append(explorer.step), "count")

    async def play():
        explorer.play()
        await asyncio.sleep(0.4)
        assert len(shown) <= picture.IN_FLIGHT  # no browser has shown a frame yet
        while explorer.playing:
            explorer.picture.receive(None, {"shown": explorer.picture.count})
            await asyncio.sleep(0.01)

    asyncio.run(play())
    assert shown == list(range(21, 40))
    assert explorer.controls.slider.value == 39
    assert explorer.controls.play.description == "Play"


def test_a_burst_of_clicks_is_counted_in_full_but_not_drawn_one_by_one(run):
    explorer, frames = st.explore(run), []
    explorer.picture.observe(frames.append, "value")

    async def burst():
        for _ in range(20):
            explorer.controls.next.click()
        await asyncio.sleep(0.3)

    asyncio.run(burst())
    assert len(frames) < 20
    assert bytes(explorer.picture.value) == explorer.render(20)


def test_an_animation_has_the_frames_asked_for_and_the_button_never_overwrites(run, tmp_path):
    explorer = st.explore(run, show="save")
    path = explorer.save(tmp_path / "a run.gif", frames=7)
    with Image.open(path) as gif:
        assert gif.n_frames == 7
    before, explorer.tool.file.value = path.read_bytes(), str(path)
    explorer.tool.panel.children[0].children[1].click()
    assert "there already" in text(explorer.problem)
    assert path.read_bytes() == before


def test_a_reader_with_no_kernel_gets_a_picture_and_fixed_words(run):
    bundle = st.explore(run)._repr_mimebundle_()
    assert bundle["image/png"].startswith("iVBOR")
    assert bundle["text/plain"].startswith("An explorer.")


def test_fifty_explorers_hold_no_more_than_the_last_few():
    runs, widgets, explorers = [], [], []
    for seed in range(50):
        run = st.SOM(st.line(2), seed=seed).train(POINTS, steps=3)
        explorers.append(st.explore(run))
        runs.append(weakref.ref(run))
        widgets.append(len(ipywidgets.widgets.widget._instances))
    gc.collect()
    assert sum(run() is not None for run in runs) == live.MOST_LIVE
    assert widgets[-1] - widgets[-2] <= 5  # the note that is left in a closed one's place
    with pytest.raises(ValueError, match="Run its cell again"):
        explorers[0].render(0)


def test_the_browser_lists_the_rows_of_a_unit_as_text():
    table = POINTS.set_axis([f"<u>{i}" for i in range(10)]).assign(note="<script>")
    som = st.SOM(st.rect(2, 2), seed=0)
    som.train(POINTS)
    browser = st.browse(som, table)
    for browser.unit in range(4):
        listed = sorted(map(int, re.findall(r"&lt;u&gt;(\d)", browser.listing.value)))
        assert listed == np.flatnonzero(som.winners(POINTS) == browser.unit).tolist()
        assert "<script>" not in browser.listing.value
