"""Published examples, and a second implementation."""

import numpy as np
import pytest
from minisom import MiniSom
from numpy.testing import assert_allclose

import sofm_teach as st

ROWS = [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]]
UNITS = [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]]


def fausett(rate, epochs):
    """Fausett, Fundamentals of Neural Networks, example 4.4."""
    som = st.SOM(st.line(2), init=UNITS, radius=0, rate=rate)
    return som.train(ROWS, epochs=epochs, order="cyclic")


def test_fausett_first_step_and_epoch():
    run = fausett(st.geometric(0.6, 0.5), epochs=1)
    assert_allclose(run[0].distances, [1.86, 0.98])
    assert_allclose(run[0].after, [UNITS[0], [0.92, 0.76, 0.28, 0.12]])
    assert [step.winner for step in run] == [1, 0, 1, 0]
    assert_allclose(run[-1].after, [[0.032, 0.096, 0.68, 0.984], [0.968, 0.304, 0.112, 0.048]])


def test_fausett_halving_stalls_short_of_one_half():
    run = fausett(st.geometric(0.6, 0.5), epochs=100)
    assert run.weights_after(8)[0, 3] == pytest.approx(0.992, abs=5e-4)
    assert_allclose(run[-1].after[[0, 1], [2, 1]], [0.582, 0.414], atol=5e-4)


def test_fausett_at_a_fixed_rate():
    expected = [
        [0.003125, 0.009375, 0.6640625, 0.9984375],
        [0.996875, 0.334375, 0.0109375, 0.0046875],
    ]
    assert_allclose(fausett(0.5, epochs=3)[-1].after, expected)


@pytest.mark.parametrize(("radius", "second"), [(0, [0.2, 0.6]), (1, [0.2, 0.56])])
def test_five_units_on_a_line(radius, second):
    units = [[0.3, 0.5], [0.2, 0.6], [0.1, 0.7], [0.8, 0.9], [0.4, 0.2]]
    som = st.SOM(st.line(5), init=units, neighborhood=st.bubble, radius=radius, rate=0.2)
    (step,) = som.train([[0.2, 0.4]], steps=1)
    assert_allclose(step.distances, [0.02, 0.04, 0.10, 0.61, 0.08])
    assert_allclose(step.after, [[0.28, 0.48], second, *units[2:]])


def test_a_gaussian_run_on_a_grid_that_is_not_square_agrees_with_minisom():
    random = np.random.default_rng(0)
    data, start = random.normal(size=(60, 4)), random.normal(size=(15, 4))
    som = st.SOM(
        st.rect(3, 5),
        init=start,
        rate=lambda t: 0.5 / (1 + 2 * t.step / t.steps),
        radius=lambda t: 2 / (1 + 2 * t.step / t.steps),
    )
    som.train(data, steps=600, order="cyclic")
    other = MiniSom(3, 5, 4, sigma=2, learning_rate=0.5)
    other.get_weights()[:] = start.reshape(3, 5, 4)
    other.train(data, 600)
    assert_allclose(som.weights, other.get_weights().reshape(15, 4), atol=1e-12)


def xyz_map(seed):
    return st.SOM(
        st.line(2),
        neighborhood=st.bubble,
        init="uniform",
        rate=st.geometric(0.6, factor=0.5),
        radius=st.drop(1, to=0, when_rate_below=0.02),
        seed=seed,
    )


def test_the_xyz_exercise_takes_six_epochs_and_only_the_last_has_radius_zero():
    run = xyz_map(0).train(st.datasets.xyz().T, order="cyclic", until_rate_below=0.01)
    assert_allclose(run.rates, np.repeat([0.6, 0.3, 0.15, 0.075, 0.0375, 0.01875], 3))
    assert run.radii.tolist() == [1] * 15 + [0] * 3
    assert run.table()["sample"].tolist() == list("xyz") * 6


@pytest.mark.parametrize("seed", range(10))
def test_xyz_groups_x_with_y_and_splits_the_points_14_and_16(seed):
    som, table = xyz_map(seed), st.datasets.xyz()
    som.train(table.T, order="cyclic", until_rate_below=0.01)
    x, y, z = som.winners(table.T)
    assert x == y != z
    som.train(table, order="cyclic", until_rate_below=0.01)
    assert sorted(som.hits(table)) == [14, 16]
