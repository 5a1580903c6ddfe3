"""One running build of a game. runtime/app/supervisor.h says how to talk to it."""

import contextlib
import json
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Report:
    playing: bool = False
    tuned: bool = False
    held: int = 0
    error: str = ""


class Game:
    def __init__(self, command: list[str], folder: Path, inherited: bytes | None) -> None:
        self.folder = folder
        self.orders: dict[str, Any] = {}
        self.count = 0  # numbers the holds and the notices
        folder.mkdir(parents=True)
        if inherited:
            (folder / "inherited").write_bytes(inherited)
        self.process = subprocess.Popen(command, env=os.environ | {"WEFT_RUN": folder.as_posix()})

    def _order(self, **changes: Any) -> None:
        self.orders |= changes
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "orders.new").write_text(json.dumps(self.orders))
        os.replace(self.folder / "orders.new", self.folder / "orders")

    def show(self, **notice: str) -> None:
        """A `fault` or some `news`, in place of the last."""
        self.count += 1
        self._order(notice={"number": self.count, **notice})

    def hold(self) -> int:
        """Its report has this number once it has written its handover."""
        self.count += 1
        self._order(hold=self.count)
        return self.count

    def release(self) -> None:
        self._order(hold=0)

    def end(self, replaced: bool = False) -> None:
        """As closing its window would."""
        self._order(end=True, replaced=replaced)

    def report(self) -> Report:
        try:
            state, _, error = (self.folder / "report").read_bytes().partition(b"\n")
        except FileNotFoundError:
            return Report()
        return Report(**json.loads(state), error=error.decode(errors="replace"))

    def handover(self) -> bytes | None:
        """The latest world that it is known to have had."""
        for name in ("handover", "inherited"):
            with contextlib.suppress(FileNotFoundError):
                return (self.folder / name).read_bytes()
        return None

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def wait(self, seconds: float) -> None:
        """Kills it if it has not ended by then."""
        try:
            self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def cause_of_end(self) -> str:
        status = self.process.returncode
        if status < 0:
            return signal.strsignal(-status) or f"signal {-status}"
        return self.report().error or f"it ended with status {status}"
