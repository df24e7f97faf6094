"""Shows a run's progress, and lets Ctrl-C or an exception stop it."""

import signal
import sys
import threading
from collections.abc import Callable
from time import monotonic
from types import FrameType
from typing import Any

from .library import Cancelled, ProgressCallback

Progress = Callable[[float], object] | bool | None

_QUIET_SECONDS = 0.5


class _Bar:
    """It appears only in a run that is long enough to wait for."""

    def __init__(self, is_wanted: bool | None) -> None:
        self._is_wanted = is_wanted
        self._due = monotonic() + _QUIET_SECONDS
        self._bar: Any = None

    def __call__(self, fraction: float) -> None:
        if self._bar is None and monotonic() >= self._due:
            from tqdm import tqdm

            is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
            self._bar = tqdm(
                total=1,
                initial=fraction,
                bar_format="{l_bar}{bar}| {remaining} left",
                leave=False,
                disable=not (self._is_wanted or is_watched),
            )
        if self._bar is not None:
            self._bar.update(fraction - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def watch(run: Callable[[Any], None], progress: Progress) -> None:
    """Calls `run` with a callback for the library.

    An exception cannot pass through C, so it cancels the run and is raised afterwards. Python may
    call a signal's handler before any `try` in the callback, so the handler is guarded too.
    """
    raised: list[BaseException] = []
    bar = _Bar(progress) if progress is None or progress is True else None
    show = progress if callable(progress) else bar
    handler = signal.getsignal(signal.SIGINT)

    def guard(function: Any, *arguments: object) -> None:
        try:
            function(*arguments)
        except BaseException as error:
            raised.append(error)

    def on_progress(fraction: float, _: object) -> bool:
        if show:
            guard(show, fraction)
        return bool(raised)

    def on_signal(number: int, frame: FrameType | None) -> None:
        guard(handler, number, frame)

    hears_signals = callable(handler) and threading.current_thread() is threading.main_thread()
    try:
        if hears_signals:
            signal.signal(signal.SIGINT, on_signal)
        run(ProgressCallback(on_progress))
    except Cancelled:
        pass
    finally:
        if hears_signals:
            signal.signal(signal.SIGINT, handler)
        if bar:
            bar.close()
    if raised:
        raise raised[0]
