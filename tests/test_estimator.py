import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import sofm_teach as st


@pytest.mark.parametrize("settings", [{}, {"method": "batch", "scale": "standard", "rows": 2}])
def test_it_passes_check_estimator(settings):
    results = check_estimator(st.SOMEstimator(**settings), on_skip=None)  # a failure raises
    assert sum(result["status"] == "passed" for result in results) > 30


def test_it_is_the_same_map(X, wine_map):
    fitted = st.SOMEstimator(scale="standard", random_state=0).fit(X)
    assert_array_equal(fitted.predict(X), wine_map.winners(X))
    assert_array_equal(fitted.transform(X).argmin(axis=1), wine_map.winners(X))
    assert fitted.som_.prototypes.equals(wine_map.prototypes)


def test_a_grid_search_over_a_pipeline_prefers_a_useful_map(X, cultivar):
    som = st.SOMEstimator(1, method="batch", random_state=0)
    pipeline = make_pipeline(StandardScaler(), som, LogisticRegression(max_iter=1000))
    search = GridSearchCV(pipeline, {"somestimator__cols": [1, 6]}, cv=3).fit(X, cultivar)
    assert search.best_params_ == {"somestimator__cols": 6}
    assert search.best_score_ > 0.9
