"""The two lines under the picture: where training has got to, and what is happening."""

from collections.abc import Sequence

from ..plots.maps import as_colors
from ..plots.training import looks_like_colors
from . import marks
from .markup import name, number
from .moment import NEIGHBOR, Moment, Phase


def position(moment: Moment) -> str:
    """The step, epoch, rate and radius, as plain text."""
    step, last = moment.step, len(moment.run) - 1
    if moment.batch:
        return f"Epoch {step.index} of 0–{last} · radius σ = {number(step.radius)}"
    return (
        f"Step {step.index} of 0–{last} · epoch {step.epoch} · "
        f"rate α = {number(step.rate)} · radius σ = {number(step.radius)}"
    )


def sample(moment: Moment) -> str:
    """The sample's name and, while there is room, its values in the user's units."""
    run, step = moment.run, moment.step
    words, color = "your pick", marks.SAMPLE
    if step.row is not None:
        own = run.row_name(step.row)
        words = name(own, 14) if isinstance(own, str) else f"row {name(own, 14)}"
    if len(step.x) <= 4 and moment.phase <= Phase.DISTANCES:
        words += f" = ({', '.join(number(v, 3) for v in run.scaling.undo(step.x))})"
    if len(step.x) == 3 and looks_like_colors(run):
        color = "rgb({:.0%} {:.0%} {:.0%})".format(*as_colors(step.x, run.scaling))
    return f'<span style="color:{color}; text-shadow:0 0 1px #888">★</span> sample: {words}'


def _happening(moment: Moment) -> str:
    if moment.batch:
        return "Every row finds its winner; then each unit moves to a weighted mean of the rows."
    grid, step = moment.run.settings.grid, moment.step
    place = "(grid row {}, column {})".format(*grid.place(step.winner))
    winner = f"◯ winner: unit {step.winner} {place}"
    count = int((moment.neighbors != step.winner).sum())
    near = f"{count} neighbour{'s' * (count != 1)}"
    part, rest = {
        Phase.SAMPLE: ("Take a sample", "which unit is nearest to it?"),
        Phase.DISTANCES: ("Competition", "measure its distance to every unit"),
        Phase.WINNER: ("Competition", f"{winner} is the nearest"),
        Phase.NEIGHBORHOOD: ("Cooperation", f"{winner} · {near} with h ≥ {NEIGHBOR}"),
        Phase.UPDATE: ("Adaptation", f"{winner} moves, with {near}"),
    }[moment.phase]
    return f"<b>{part}.</b> {sample(moment)} · {rest}"


def status(moment: Moment) -> str:
    """The lines for one run."""
    own = f" · <b>then {moment.picked} of your own</b>" if moment.picked else ""
    return f"<b>{position(moment)}</b>{own}<br>{_happening(moment)}"


def comparison(
    moments: Sequence[Moment], names: Sequence[str], scores: Sequence[tuple[float, float]]
) -> str:
    """A line for each of two runs, with its errors as they stand."""
    return "<br>".join(
        f"<b>{name(title, 30)}:</b> {position(moment)} · <b>QE {number(qe, 3)} · TE {te:.3f}</b>"
        for moment, title, (qe, te) in zip(moments, names, scores, strict=True)
    )
