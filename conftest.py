"""Settings for the tests and for nbval."""

import os

os.environ["TQDM_DISABLE"] = "1"  # whether a bar appears depends on the machine's speed


def pytest_collectstart(collector):
    # nbval compares every output's text. Its HTML repeats that, in markup that libraries revise.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
