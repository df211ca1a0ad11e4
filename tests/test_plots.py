import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose, assert_array_equal

import sofm_teach as st
from sofm_teach.plots import tiles

P = st.plots
PICTURES = {
    "u_matrix": lambda som, X, labels, ax: P.u_matrix(som, ax=ax),
    "hits": lambda som, X, labels, ax: P.hits(som, X, ax=ax),
    "pies": lambda som, X, labels, ax: P.pies(som, X, labels, ax=ax),
    "labels": lambda som, X, labels, ax: P.labels(som, X, labels, ax=ax),
    "clusters": lambda som, X, labels, ax: P.clusters(som, X, 2, ax=ax),
    "components": lambda som, X, labels, ax: P.components(som, ax=ax),
    "profiles": lambda som, X, labels, ax: P.profiles(som, ax=ax),
    "mesh": lambda som, X, labels, ax: P.mesh(som, X, labels, ax=ax),
}


def mapped(grid, table):
    som = st.SOM(grid, scale="standard", seed=0)
    som.train_batch(table, epochs=8)
    return som


def drawn_texts(ax):
    ax.figure.canvas.draw()
    return [text for text in ax.texts if text.get_visible() and text.get_text()]


def overprinted(ax):
    boxes = [text.get_window_extent().padded(-0.5) for text in drawn_texts(ax)]
    return [pair for pair in itertools.combinations(boxes, 2) if pair[0].overlaps(pair[1])]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PICTURES)
@pytest.mark.parametrize(
    ("grid", "features"),
    [
        (st.line(2), 1),
        (st.hexagonal(4, 5, wrap=True), 3),
        (st.rect(9, 1), 2),
        (st.rect(50, 50), 100),
    ],
    ids=str,
)
def test_pictures_draw_at_any_size_without_overprinting(name, grid, features):
    table = np.random.default_rng(0).normal(size=(60, features))
    settings = dict(plt.rcParams)
    ax = PICTURES[name](mapped(grid, table), table, np.arange(60) % 3, None)
    assert not overprinted(ax)
    assert ax.has_data()
    assert dict(plt.rcParams) == settings


@pytest.mark.parametrize("name", PICTURES)
def test_pictures_use_the_axes_given_and_keep_users_text_as_text(name):
    nasty = ["$\\oops$", "<b>é</b>", "_$5 or $6"]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 3)), columns=nasty)
    _, ax = plt.subplots()
    labels = pd.Series(nasty * 3, name=nasty[0])
    assert PICTURES[name](mapped(st.rect(2, 2), table), table, labels, ax) is ax
    ax.figure.canvas.draw()  # a formula called \oops would raise here
    assert len(plt.get_fignums()) == 1
    assert not any(t.get_parse_math() for t in ax.figure.findobj(Text) if "$" in t.get_text())
    if name in ("pies", "mesh"):
        assert {text.get_text() for text in ax.get_legend().get_texts()} == set(nasty)


def test_unit_2_of_a_2_by_3_map_is_drawn_in_row_0_column_2():
    som = st.SOM(st.rect(2, 3), init=np.arange(6)[:, None])
    ax = P.hits(som, [[2]])
    (painted,) = ax.collections
    assert painted.get_array().tolist() == [0, 0, 1, 0, 0, 0]
    assert_allclose(painted.get_paths()[2].vertices[:4].mean(axis=0), [2, 0])
    assert ax.yaxis_inverted()
    assert [t.get_position() for t in drawn_texts(P.labels(som, [[2]], ["here"]))] == [(2, 0)]
    assert tiles.raster(som.grid, 3, 2).tolist() == [[0, 1, 2], [3, 4, 5]]


def test_the_u_matrix_is_drawn_on_its_true_scale(wine_map):
    (painted,) = P.u_matrix(wine_map).collections
    assert_array_equal(painted.get_array(), wine_map.u_matrix())
    assert painted.get_clim() == (0, wine_map.u_matrix().max())


def test_component_planes_are_in_the_users_units(wine_map):
    proline = wine_map.prototypes["proline"]
    words = [text.get_text() for text in drawn_texts(P.components(wine_map, ["proline"]))]
    assert words == ["proline", f"{proline.min():,.0f}", f"{proline.max():,.0f}"]


@pytest.mark.parametrize("grid", [st.rect(3, 3), st.hexagonal(6, 6), st.rect(10, 10)], ids=str)
def test_every_animal_is_named_and_none_overprints(grid):
    animals = st.datasets.animals()
    ax = P.labels(mapped(grid, animals), animals)
    assert sorted(" ".join(t.get_text() for t in drawn_texts(ax)).split()) == sorted(animals.index)
    assert not overprinted(ax)


def test_names_that_do_not_fit_are_counted(X):
    words = " ".join(
        t.get_text() for t in drawn_texts(P.labels(mapped(st.rect(2, 2), X), X))
    ).split()
    assert sum(int(word) if word.startswith("+") else 1 for word in words) == len(X)


def test_borders_lie_between_tiles_of_different_groups_and_not_across_a_wrapped_map():
    segments = tiles.borders(st.ring(4), np.array([0, 0, 1, 1]))
    assert_allclose(np.sort(segments, axis=1), [[[1.5, -0.5], [1.5, 0.5]]])


def test_the_diagnosis_states_the_figures_and_the_verdict(X, cultivar, wine_map):
    title = P.diagnosis(wine_map, X, cultivar)[0].figure.get_suptitle()
    assert "3 clusters look real" in title
    assert f"QE {wine_map.quantization_error(X):.3g}" in title


@pytest.mark.parametrize("table", [[[1.0]], [[1, 2]] * 30, [[1, 2], [3, 5], [4, 4]]])
def test_the_diagnosis_of_a_tiny_table_says_that_it_is_too_small(table):
    figure = P.diagnosis(mapped(st.rect(3, 3), table), table)[0].figure
    figure.canvas.draw()
    assert "too few" in figure.get_suptitle()
