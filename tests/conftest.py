import matplotlib.pyplot as plt
import pytest
from hypothesis import HealthCheck, settings

import sofm_teach as st

plt.switch_backend("agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def X():
    return st.datasets.wine().drop(columns="cultivar")


@pytest.fixture(scope="session")
def cultivar():
    return st.datasets.wine()["cultivar"]


@pytest.fixture(scope="session")
def wine_map():
    som = st.SOM(st.rect(10, 10), scale="standard", seed=0)
    som.train(st.datasets.wine().drop(columns="cultivar"))
    return som
