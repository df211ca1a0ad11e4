"""Measures, clusters, classes and outliers."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score

import sofm_teach as st

COUNTING = st.SOM(st.rect(2, 3), init=np.arange(6)[:, None])


def batch_map(data):
    som = st.SOM(st.rect(6, 6), scale="standard", seed=0)
    som.train_batch(data)
    return som


def test_a_winner_has_its_row_and_column():
    assert COUNTING.results([[2.25]]).iloc[0].tolist() == [2, 0, 2, 0.25]


def test_topographic_error_looks_at_the_second_best_unit():
    assert COUNTING.winners([[4.9]]) == [5]
    assert COUNTING.topographic_error([[4.9]]) == 0
    assert COUNTING.topographic_error([[4.9], [2.4]]) == 0.5  # 2 and 3 lie at opposite ends


def test_diagonal_units_are_neighbors():
    assert st.SOM(st.rect(2, 2), init=[[0], [7], [8], [1]]).topographic_error([[0.4]]) == 0


def test_quantization_error_is_a_mean_distance_with_the_root_taken():
    assert st.SOM(st.line(1), init=[[0, 0]]).quantization_error([[3, 4], [0, 1]]) == 3


def test_the_u_matrix_is_a_mean_so_edges_are_not_lower():
    assert st.SOM(st.line(3), init=[[0], [1], [2]]).u_matrix().tolist() == [1, 1, 1]
    assert_allclose(COUNTING.u_matrix()[:2], [(1 + 3 + 4) / 3, (1 + 1 + 2 + 3 + 4) / 5])


@pytest.mark.parametrize("rows", [3, 4])
def test_the_u_matrix_has_the_right_hexagonal_neighbors(rows):
    grid = st.hexagonal(rows, 4)
    assert_allclose(st.SOM(grid, init=5 * grid.positions).u_matrix(), 5)


def test_default_clusters_find_the_cultivars(X, cultivar):
    scores = []
    for seed in range(20):
        som = st.SOM(st.rect(10, 10), scale="standard", seed=seed)
        som.train(X)
        scores.append(adjusted_rand_score(cultivar, som.clusters(X, 3)))
    assert np.median(scores) >= 0.85


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_clear_groups_are_found_counted_and_described(method):
    groups = np.repeat([0, 1, 2], 30)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(90, 3)), columns=list("abc"))
    table += 20 * np.eye(3)[groups]
    som = batch_map(table)
    found = som.clusters(table, 3, method)
    assert adjusted_rand_score(groups, found) == 1
    assert_array_equal(found, som.unit_clusters(table, 3, method)[som.winners(table)])
    assert som.cluster_scores(table, method=method)["silhouette"].idxmax() == 3
    top = som.cluster_summary(table, 3, method).loc[found[30], 30, 1]
    assert (top["feature"], top["is"]) == ("b", "high")
    assert top["cluster mean"] == pytest.approx(table["b"][30:60].mean())


def test_wine_is_clustered(X, wine_map):
    assert st.check_structure(wine_map, X, 3).clustered


@pytest.mark.parametrize("kind", ["normal", "uniform", "exponential", "one long cloud"])
@pytest.mark.parametrize(("features", "k"), [(1, 2), (2, 4), (13, 3)])
def test_noise_is_not_clustered(kind, features, k):
    random = np.random.default_rng(features)
    noise = getattr(random, kind, random.normal)(size=(150, features))
    if kind == "one long cloud":
        noise += 3 * random.normal(size=(150, 1))
    found = st.check_structure(batch_map(noise), noise, k)
    assert not found.clustered
    assert "look real" not in found.verdict


def test_a_unit_takes_its_majority_label_and_an_empty_one_that_of_the_nearest_prototype():
    som = st.SOM(st.line(4), init=[[0], [9], [10], [20]])
    rows, labels = [[0], [0], [0], [0], [10], [10], [20]], ["a", "b", "b", None, "d", "c", None]
    assert som.unit_labels(rows, labels).tolist() == ["b", "c", "c", "c"]
    assert som.classify([[1], [8]], rows, labels).tolist() == ["b", "c"]


def test_labels_follow_the_index_of_a_shuffled_table(X, cultivar, wine_map):
    shuffled = X.sample(frac=1, random_state=0)
    assert_array_equal(wine_map.unit_labels(shuffled, cultivar), wine_map.unit_labels(X, cultivar))


def test_results_keep_the_rows_identity(X, wine_map):
    some = X.sample(50, random_state=0)
    assert wine_map.results(some).equals(wine_map.results(X).loc[some.index])


@pytest.mark.parametrize("train", ["train", "train_batch"])
def test_a_typing_slip_is_the_worst_outlier_even_if_the_map_learned_from_it(X, train):
    X.loc[17, "alcohol"] *= 10
    som = st.SOM(st.rect(8, 8), scale="standard", seed=0)
    getattr(som, train)(X)
    assert som.outliers(X).index[0] == 17


def test_trustworthiness_falls_when_the_units_are_jumbled(X, wine_map):
    scaled = wine_map.scaling.rows(X)
    jumbled = st.SOM(wine_map.grid, init=np.random.default_rng(0).permutation(wine_map.weights))
    assert wine_map.trustworthiness(X) > 0.93
    assert jumbled.trustworthiness(scaled) < 0.75


def test_the_curves_end_at_the_maps_errors(X):
    som = st.SOM(st.rect(4, 4), scale="standard", seed=0)
    last = st.curves(som.train(X, steps=500)).loc[499]
    assert_allclose(last[["QE", "TE"]], [som.quantization_error(X), som.topographic_error(X)])
