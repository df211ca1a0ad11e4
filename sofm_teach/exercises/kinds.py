"""The kinds of question: pick a letter, find a number, or make something that a judge tests."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import wraps
from typing import Any

import numpy as np

from .answers import Unreadable, astray, described, is_blank, not_attempted, numbers
from .display import Feedback, verbatim

UNFINISHED = "Fill in each `...` of your function, end it with a `return` of the result"


@dataclass(eq=False, repr=False)
class Exercise:
    """What every kind has. The three texts are Markdown, and `why` is shown on a pass."""

    name: str
    _: KW_ONLY
    hint: str
    solution: str
    why: str

    def __post_init__(self) -> None:
        self.hint, self.solution, self.why = (
            inspect.cleandoc(text) for text in (self.hint, self.solution, self.why)
        )

    def check(self, answer: Any) -> Feedback:
        """The verdict. Whatever is wrong with the answer comes back as words, not as an error."""
        try:
            if is_blank(answer):
                return not_attempted()
            fault = self._fault(answer)
            return Feedback(self.why, passed=True) if fault is None else fault
        except Unreadable as error:
            return Feedback(str(error), mistake=error.mistake)
        except (Exception, SystemExit) as error:
            message = "Trying your answer raised an error:" + verbatim(described(error))
            return Feedback(message, mistake="error")

    def _fault(self, answer: Any) -> Feedback | None:
        """What is wrong with an answer that is not blank, if anything."""
        raise NotImplementedError


@dataclass(eq=False, repr=False, kw_only=True)
class Choice(Exercise):
    """Pick one. `wrong` says why not for each other choice, which is also its mistake's key."""

    right: str
    wrong: Mapping[str, str]

    def _fault(self, answer: Any) -> Feedback | None:
        choices = {choice.casefold(): choice for choice in sorted([self.right, *self.wrong])}
        chosen = choices.get(str(answer).casefold()) or choices.get(
            str(answer).strip(" ().").casefold()
        )
        if chosen is None:
            listed = ", ".join(f'`"{choice}"`' for choice in choices.values())
            raise Unreadable("not_a_choice", f"Answer with one of {listed}.")
        return None if chosen == self.right else Feedback(self.wrong[chosen], mistake=chosen)


@dataclass(eq=False, repr=False, kw_only=True)
class Value(Exercise):
    """Find a number or an array. Each of `mistakes` is a wrong value, with its diagnosis."""

    right: Callable[[], Any]
    tolerance: float = 0.005
    parts: Sequence[str] = ()  # what to say if that entry of a list is the first to be off
    mistakes: Mapping[str, tuple[Callable[[], Any], str]] = field(default_factory=dict)

    def _fault(self, answer: Any) -> Feedback | None:
        right = np.asarray(self.right(), dtype=float)
        given = numbers(answer, right.shape, "Your answer")
        off = astray(given, right, self.tolerance)
        if not off.any():
            gaps = np.isnan(given).any()
            return Feedback("Right so far. Fill in the rest.", mistake="partial") if gaps else None
        for key, (wrong, diagnosis) in self.mistakes.items():
            if not astray(given, np.asarray(wrong(), dtype=float), self.tolerance).any():
                return Feedback(diagnosis, mistake=key)
        message = "That is not the value."
        if off.size > 1:
            place = "".join(f"[{index}]" for index in np.argwhere(off)[0])
            message = f"The first number that is off is at position `{place}`, counting from 0."
        if self.parts:
            message = self.parts[int(off.argmax())]
        elif not astray(given, right, np.minimum(10 * self.tolerance, np.abs(right) / 10)).any():
            message += " It is close: try keeping more decimal places."
        return Feedback(f'{message} For a nudge, run `ex.hint("{self.name}")`.')


@dataclass(eq=False, repr=False, kw_only=True)
class Judged(Exercise):
    """Make anything. `judge` returns a diagnosis, or None if it is right, as `example()` is."""

    judge: Callable[[Any], str | None]
    example: Callable[[], Any]

    def _fault(self, answer: Any) -> Feedback | None:
        blanks: list[bool] = []
        own = inspect.isfunction(answer) and not str(answer.__module__).startswith("sofm_teach.")
        try:
            diagnosis = self.judge(_watched(answer, blanks) if own else answer)
        except Exception:
            if not any(blanks):
                raise
        else:
            if diagnosis is None:
                return None
        return not_attempted(UNFINISHED) if any(blanks) else Feedback(diagnosis or "")


def is_unfinished(error: BaseException) -> bool:
    """Whether an error comes of a gap left in a function, and not of a mistake."""
    return isinstance(error, NotImplementedError) or "ellipsis" in str(error)


def _watched(function: Callable[..., Any], blanks: list[bool]) -> Callable[..., Any]:
    """The same function, noting in `blanks` whether each call found it unfinished."""

    @wraps(function)
    def watched(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = function(*arguments, **keywords)
        except Exception as error:
            blanks.append(is_unfinished(error))
            raise
        blanks.append(is_blank(result))
        return result

    return watched
