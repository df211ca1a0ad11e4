"""When to draw. Both jobs run on the kernel's event loop, so clicks are heard between frames."""

import asyncio
import time
from collections.abc import Callable

FASTEST = 60  # frames a second; a screen shows no more


def _loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Throttle:
    """Draws the latest state once, however many clicks came in while it was busy."""

    def __init__(self, draw: Callable[[], None]) -> None:
        self._draw, self._waiting, self._rested = draw, False, 0.0

    def request(self) -> None:
        """Draw now if the kernel has had as long to listen as the last frame took; else soon."""
        loop, wait = _loop(), self._rested - time.monotonic()
        if self._waiting:
            return
        if loop is None or wait <= 0:
            self._run()
        else:
            self._waiting = True
            loop.call_later(wait, self._run)

    def _run(self) -> None:
        self._waiting, began = False, time.monotonic()
        self._draw()
        now = time.monotonic()
        self._rested = now + min(max(now - began, 0.02), 0.2)


class Player:
    """Calls `frame` over and over, at most `pace()` times a second, until it returns False.

    It holds back for as long as `behind()` is true.
    """

    def __init__(
        self,
        frame: Callable[[], bool],
        pace: Callable[[], float],
        behind: Callable[[], bool],
        ended: Callable[[], None],
    ) -> None:
        self._frame, self._pace, self._behind, self._ended = frame, pace, behind, ended
        self._turn: object | None = None  # not a task to cancel: `stop` may come from any thread

    @property
    def playing(self) -> bool:
        """Whether frames are on their way."""
        return self._turn is not None

    def start(self) -> None:
        """Begin, with the first frame as soon as the kernel is free."""
        if (loop := _loop()) is None:
            raise RuntimeError("Playing needs a running notebook. Here, use render(step) or save.")
        self._turn = turn = object()
        loop.call_soon(self._tick, loop, turn)

    def stop(self) -> None:
        """Draw no more frames."""
        if self.playing:
            self._turn = None
            self._ended()

    def _tick(self, loop: asyncio.AbstractEventLoop, turn: object) -> None:
        if turn is not self._turn:
            return
        if self._behind():
            loop.call_later(0.003, self._tick, loop, turn)
            return
        began, more = loop.time(), False
        try:
            more = self._frame()
        except KeyboardInterrupt:
            pass  # the stop button; raising it into the event loop would end the kernel
        finally:
            if more:
                due = max(began + 1 / min(self._pace(), FASTEST), loop.time() + 0.001)
                loop.call_at(due, self._tick, loop, turn)
            else:
                self.stop()
