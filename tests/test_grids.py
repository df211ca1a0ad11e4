import copy
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from numpy.testing import assert_allclose, assert_array_equal

import sofm_teach as st

sides = some.integers(1, 7)
grids = some.one_of(
    some.builds(st.rect, sides, sides, some.booleans()),
    some.builds(st.hexagonal, sides, sides),
    some.builds(st.hexagonal, some.sampled_from([2, 4, 6]), sides, some.just(True)),
)


def influence(grid, winner, **settings):
    som = st.SOM(grid, init=np.arange(grid.units)[:, None], **settings)
    return som.train([[winner]], steps=1)[0].influence


def test_units_are_numbered_row_by_row_and_odd_hexagonal_rows_shift():
    assert st.rect(2, 3).positions.tolist() == [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]]
    assert_allclose(st.hexagonal(2, 2).positions[2:], [[0.5, 0.75**0.5], [1.5, 0.75**0.5]])


def test_the_centre_of_a_hexagonal_grid_has_six_units_at_distance_one():
    grid = st.hexagonal(3, 3)
    assert np.flatnonzero(grid.distances(4) == 1).tolist() == [1, 2, 3, 5, 7, 8]
    assert influence(grid, 4, neighborhood=st.bubble, radius=1).sum() == 7


@pytest.mark.parametrize(("make", "counts"), [(st.rect, (8, 24)), (st.hexagonal, (6, 18))])
@pytest.mark.parametrize(("winner", "wrap"), [(27, False), (20, False), (0, True), (63, True)])
def test_a_bubble_covers_whole_rings(make, counts, winner, wrap):
    for radius, count in zip((1, 2), counts, strict=True):
        h = influence(make(8, 8, wrap), winner, neighborhood=st.bubble, radius=radius)
        assert h.sum() == count + 1


def test_a_bubble_includes_its_edge_and_a_ring_joins_its_ends():
    assert influence(st.line(5), 2, neighborhood=st.bubble, radius=1).tolist() == [0, 1, 1, 1, 0]
    assert influence(st.ring(5), 0, neighborhood=st.bubble, radius=1).tolist() == [1, 1, 0, 0, 1]


def test_a_hexagonal_torus_with_an_odd_number_of_rows_is_refused():
    with pytest.raises(ValueError, match="even number of rows"):
        st.hexagonal(3, 4, wrap=True)


def test_the_shapes_of_the_neighborhoods():
    assert st.gaussian(np.array([1.0]), 1) == pytest.approx(0.60653, abs=1e-5)
    assert_allclose(st.triangle(np.arange(5.0), 2), [1, 2 / 3, 1 / 3, 0, 0])
    assert np.sign(st.mexican_hat(np.arange(4.0), 1)).tolist() == [1, 1, 0, -1]


@pytest.mark.parametrize(
    "shape", [st.gaussian, st.bubble, st.triangle, st.mexican_hat, lambda d, r: np.exp(-d / r)]
)
def test_radius_zero_moves_only_the_winner(shape):
    assert influence(st.rect(2, 3), 2, neighborhood=shape, radius=0).tolist() == [0, 0, 1, 0, 0, 0]


def test_the_neighborhood_is_centred_on_a_winner_that_is_off_the_diagonal():
    expected = np.exp(-np.array([4, 1, 0, 5, 2, 1]) / 2)
    assert_allclose(influence(st.rect(2, 3), 2, radius=1), expected)


@given(grids)
def test_grid_distances_are_symmetric_and_take_the_shortest_way(grid):
    table = np.array([grid.distances(unit) for unit in range(grid.units)])
    period = np.array([grid.cols, grid.rows * grid.row_height]) * grid.wrap
    gaps = grid.positions[:, None] - grid.positions
    shifts = itertools.product((-1, 0, 1), repeat=2)
    assert_allclose(
        table,
        np.min([np.linalg.norm(gaps + s * period, axis=2) for s in shifts], axis=0),
        atol=1e-12,
    )
    assert_array_equal(table, table.T)


@given(grids)
def test_neighbor_pairs_are_the_first_ring(grid):
    rings = np.array([grid.rings(unit) for unit in range(grid.units)])
    assert grid.neighbor_pairs().tolist() == np.argwhere(np.triu(rings == 1)).tolist()
    assert_array_equal(grid.are_neighbors(*np.indices(rings.shape)), rings == 1)


@given(grids, some.floats(-0.3, 0.3), some.floats(-0.3, 0.3))
def test_a_point_near_a_unit_lies_on_its_tile(grid, dx, dy):
    x, y = (grid.positions + [dx, dy]).T
    assert_array_equal(grid.unit_at(x, y), np.arange(grid.units))
    assert grid.unit_at(-1, 0) == -1


def test_a_copy_of_a_used_grid_is_equal_and_works():
    grid = st.rect(200, 200)
    assert_array_equal(grid.distances(5), copy.deepcopy(grid).distances(5))
