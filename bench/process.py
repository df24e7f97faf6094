"""Run a program and time it."""

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter

NO_LIMIT = threading.TIMEOUT_MAX


class RunError(Exception):
    """Why a simulator gave no result."""


class MissingError(RunError):
    """Something that a simulator needs is not installed."""

    def __init__(self, what: object) -> None:
        super().__init__(f"missing: {what}")


class TimeLimitError(RunError):
    """A program was stopped at its time limit."""


@dataclass(frozen=True)
class Finished:
    seconds: float
    output: str
    peak_bytes: int  # resident, and never less than this process had when it started that one


@dataclass(frozen=True)
class Command:
    words: tuple[str | Path, ...]
    environment: Mapping[str, str] = field(default_factory=dict)

    def extended(self, *words: str | Path, **environment: str) -> "Command":
        return Command((*self.words, *words), {**self.environment, **environment})

    def run(
        self, folder: Path | None = None, limit: float = NO_LIMIT, check: bool = True
    ) -> Finished:
        """Run to the end, with exit status 0 if `check`, or raise RunError."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            start = perf_counter()
            status, peak_bytes = _wait(self._start(folder, out.fileno(), err.fileno()), limit)
            seconds = perf_counter() - start
            out.seek(0)
            err.seek(0)
            output, errors = (log.read().decode(errors="replace").strip() for log in (out, err))
        if seconds >= limit:
            raise TimeLimitError(f"stopped after {limit:g} s")
        if status < 0:
            raise RunError(f"crashed: {signal.strsignal(-status)}")
        if check and status != 0:
            last_line = (errors or output).rpartition("\n")[2].strip()
            raise RunError(f"failed: exit status {status}, {last_line[:200]}")
        return Finished(seconds, output, peak_bytes)

    def _start(self, folder: Path | None, out: int, err: int) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                self.words,
                cwd=folder,
                env={**os.environ, **self.environment},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
        except FileNotFoundError as error:
            raise MissingError(error.filename) from None
        except OSError as error:
            raise RunError(str(error)) from None


def _wait(process: subprocess.Popen[bytes], limit: float) -> tuple[int, int]:
    """The exit status, and the peak of resident memory in bytes."""

    def stop() -> None:
        # The whole group, since simulators start compilers.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    # Popen.wait with a time-out polls, which would add up to 50 ms to a timing.
    alarm = threading.Timer(limit, stop)
    alarm.start()
    try:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        return process.returncode, 1024 * usage.ru_maxrss
    except KeyboardInterrupt:
        stop()
        raise
    finally:
        alarm.cancel()
