"""Build the course as a static site, from the outputs saved in the notebooks. Nothing is run.

    python tools/build_site.py

It needs the `site` extra. A broken link or picture is reported, and makes the exit status 1.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

try:
    from jupyter_server_mathjax.app import STATIC_ASSETS_PATH
    from sphinx.application import Sphinx
    from sphinx.util.docutils import docutils_namespace, patch_docutils
except ImportError:
    sys.exit('The site is built with Sphinx. Install it with: pip install -e ".[site]"')

CONTENTS = {
    "The course": "notebooks/*.ipynb",
    "For teachers": "teacher/guide.md",
    "Manual": "docs/*.md",
}

SETTINGS = {
    "project": "Self-organizing maps",
    "html_title": "Self-organizing maps",
    "root_doc": "README",
    "include_patterns": ["README.md", *CONTENTS.values()],
    "extensions": ["myst_nb", __name__],
    "html_theme": "furo",
    "html_show_copyright": False,
    # Jupyter's copy of MathJax goes into the site, so formulas need no network.
    "html_static_path": [str(STATIC_ASSETS_PATH)],
    "mathjax_path": "MathJax.js?config=TeX-AMS-MML_HTMLorMML-full",
    "mathjax2_config": {
        "HTML-CSS": {
            "availableFonts": [],
            "preferredFont": None,
            "webFont": "STIX-Web",
            "imageFont": None,
        }
    },
    "myst_enable_extensions": ["amsmath", "dollarmath", "html_image"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "myst_update_mathjax": False,  # its settings are for a later MathJax
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    # A page has no kernel, so show a widget's picture in place of the widget.
    "nb_mime_priority_overrides": [("html", "application/vnd.jupyter.widget-view+json", None)],
    "suppress_warnings": ["myst.header"],
}


def setup(app: Sphinx) -> None:
    """Sphinx calls this, since the script is also its own extension."""
    app.connect("source-read", _add_contents)


def _add_contents(app: Sphinx, page: str, source: list[str]) -> None:
    if page == app.config.root_doc:
        for caption, pattern in CONTENTS.items():
            found = sorted(Path(app.srcdir).glob(pattern))
            pages = "\n".join(path.relative_to(app.srcdir).as_posix() for path in found)
            source[0] += f"\n\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}\n```\n"


def build(course: Path) -> bool:
    """Build `course`/build/site afresh, and tell whether every link and picture is sound."""
    site = course / "build" / "site"
    with TemporaryDirectory() as scratch, patch_docutils(), docutils_namespace():
        fresh, cache = Path(scratch, "site"), Path(scratch, "cache")
        app = Sphinx(course, None, fresh, cache, "html", SETTINGS, status=None, warningiserror=True)
        app.build()
        shutil.copyfile(fresh / "README.html", fresh / "index.html")
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(fresh, site)
    print(f"Open {(site / 'index.html').as_uri()}")
    return app.statuscode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "course",
        nargs="?",
        type=Path,
        default=Path(__file__).parent.parent,
        help="the folder that holds README.md and notebooks/; this checkout unless given",
    )
    course = parser.parse_args().course.resolve()
    if not (course / "README.md").is_file() or not (course / "notebooks").is_dir():
        parser.error(f"{str(course)!r} is not the course: it lacks README.md or notebooks/.")
    sys.exit(0 if build(course) else 1)
