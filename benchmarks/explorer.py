"""The explorer beside `interact` with a new figure each time, in JupyterLab and Chromium.

    python -m benchmarks.explorer

The rival draws the same panels at the same size with plain matplotlib, and is given every help:
its steps, its projection and its mesh are worked out before the clock starts.

render   the median time to turn a step into PNG bytes, in the kernel
click    the median time, in the page, from a click to the loading of the new picture
play     pictures loaded a second, over four seconds. The rival is driven by a `Play` widget,
         at the best of three intervals near its click time
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from tools.lab import ask, command, running

VIEWS = {"colors": "Colours, 20 × 30", "mesh": "Mesh, 10 × 10", "pca": "Wine, 10 × 10"}

TIME_A_CLICK = """([cell, button]) => new Promise(done => {
    const began = performance.now()
    const loaded = () => done(performance.now() - began)
    cell.addEventListener('load', loaded, {capture: true, once: true})
    button.click()
})"""
COUNT_FRAMES = """async ([cell, play]) => {
    const times = [], note = () => times.push(performance.now())
    cell.addEventListener('load', note, true)
    play.click()
    await new Promise(done => setTimeout(done, 4000))
    cell.removeEventListener('load', note, true)
    play.click()
    return [1000 * (times.length - 1) / (times.at(-1) - times[0]), times.length]
}"""
WATCH_STEPS = """status => {
    window.seen = new Set()
    new MutationObserver(records => records.forEach(record => record.addedNodes.forEach(node =>
        [...node.textContent.matchAll(/Step (\\d+)/g)].forEach(match => seen.add(+match[1]))
    ))).observe(status, {childList: true, subtree: true})
}"""
TWENTY_CLICKS = """async ([status, button, goal]) => {
    for (let i = 0; i < 20; i++) button.click()
    const began = performance.now()
    while (!status.textContent.includes(`Step ${goal} of`))
        await new Promise(go => setTimeout(go, 2))
    return performance.now() - began
}"""


def click_time(page: Page, cell: object, button: object) -> float:
    """Milliseconds from click to picture."""
    times = []
    for _ in range(15):
        times.append(page.evaluate(TIME_A_CLICK, [cell, button]))
        page.wait_for_timeout(250)
    return statistics.median(times)


def measure(page: Page) -> str:
    """One view's cells of the table."""
    command(page, "notebook:run-all-cells")
    cells = [page.locator(".jp-CodeCell").nth(i) for i in (1, 2)]
    for cell in cells:
        cell.locator("img").first.wait_for()
    renders = ask(page, "render_times(ours, rival)")
    ours, rival = (cell.element_handle() for cell in cells)
    steps = [cell.get_by_role("button", name="Next").element_handle() for cell in cells]
    clicks = []
    for cell, button in zip((ours, rival), steps, strict=True):
        cell.scroll_into_view_if_needed()
        clicks.append(click_time(page, cell, button))

    rival_rates = []
    for share in (0.7, 1.0, 1.2):
        ask(page, f"rival.rewind({round(share * clicks[1])})")
        page.wait_for_timeout(600)
        play = cells[1].locator(".widget-play button").first.element_handle()
        rival_rates.append(page.evaluate(COUNT_FRAMES, [rival, play])[0])
        page.wait_for_timeout(1500)

    ours.scroll_into_view_if_needed()
    status = cells[0].locator(".sofm-status").element_handle()
    backlog = page.evaluate(TWENTY_CLICKS, [status, steps[0], ask(page, "ours.step") + 20])
    page.wait_for_timeout(300)
    first = ask(page, "ours.step")
    page.evaluate(WATCH_STEPS, status)
    play = cells[0].get_by_role("button", name="Play").element_handle()
    rate, _ = page.evaluate(COUNT_FRAMES, [ours, play])
    page.wait_for_timeout(1000)
    skipped = set(range(first + 1, ask(page, "ours.step") + 1)) - set(page.evaluate("[...seen]"))
    return (
        f"{renders[0]:.1f} against {renders[1]:.0f} ms: **{renders[1] / renders[0]:.1f}×** | "
        f"{clicks[0]:.0f} against {clicks[1]:.0f} ms: **{clicks[1] / clicks[0]:.1f}×** | "
        f"{rate:.0f} against {max(rival_rates):.1f} a second: **{rate / max(rival_rates):.1f}×** | "
        f"{len(skipped)} | {backlog:.0f} ms"
    )


def main() -> None:
    """Print the table."""
    source = Path(__file__).with_name("explorer_rival.py").read_text(encoding="utf-8")
    print("| View | Render | Click to picture | Play | Steps skipped | Wait after 20 clicks |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as lab:
        Path(folder, "rival.py").write_text(source, encoding="utf-8")
        for view, title in VIEWS.items():
            cells = [
                f"from rival import *\nrun = make_run({view!r})",
                "ours = st.explore(run, step=START); ours",
                f"rival = Rival(run, {view!r}); rival.widget()",
            ]
            with lab.open(lab.write(cells)) as page:
                print(f"| {title} | {measure(page)} |", flush=True)


if __name__ == "__main__":
    main()
