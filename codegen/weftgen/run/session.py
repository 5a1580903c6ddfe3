"""The loop of `weft run`: an edit starts a build, and a new program takes over from the last.

The game tunes itself meanwhile, and then is left alone if that was enough.
"""

import contextlib
import hashlib
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from ..syntax.diagnostics import SchemaError
from . import messages, project, sources, terminal
from .builder import Builder
from .game import Game
from .terminal import say

SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_POLLS = 0.03, 0.005
WAIT_FOR_EACH_SECOND_LOOKING = 20
PATIENCE = 15.0  # seconds, for a game to hand over, to start, or to end
FINITE_FLAGS = ("--steps", "--replay", "--help", "-h")  # a script may be waiting for the end


class Finished(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Session:
    def __init__(self, builder: Builder, flags: list[str]) -> None:
        self.builder, self.flags = builder, flags
        self.is_finite = any(flag.partition("=")[0] in FINITE_FLAGS for flag in flags)
        self.games_folder = builder.build / "weft_games"
        self.game: Game | None = None
        self.others: list[Game] = []  # one that is starting, and those that are ending
        self.launches = 0
        self.has_played = False
        self.patience = PATIENCE  # more for a game that is slow to start
        self.world: bytes | None = None  # what a game that has crashed last handed over
        self.stop_requests = 0

        self.stamps: sources.Stamps = {}
        self.look_seconds = 0.0
        self.files = self.folders = frozenset[str]()  # as the project last named them
        self.tunable: set[str] = set()  # the files that a game watches for itself
        self.unbuilt: set[str] = set()  # edited since the last build began
        self.edited_at = time.monotonic()
        self.listing: set[str] | None = None  # every file there was, when the last build failed

        self.outlines: list[str] = []  # as last built; see tools/tuning.py
        self.is_offered = False  # the last build is good, and has not been started
        self.is_behind = False  # it may hold an edit that the running game cannot tune
        self.running: tuple[bytes, list[str]] = b"", []  # the game's digest and outlines

    def _pause(self, seconds: float) -> None:
        time.sleep(seconds)
        if self.stop_requests:
            raise Finished(0 if self.has_played else -signal.SIGINT)

    def _await(self, game: Game, is_done: Callable[[], object]) -> bool:
        deadline = time.monotonic() + self.patience
        while not is_done():
            if game.has_ended or time.monotonic() > deadline:
                return bool(is_done())
            self._pause(SECONDS_BETWEEN_POLLS)
        return True

    def _look(self) -> sources.Stamps:
        began = time.monotonic()
        stamps = sources.look(str(self.builder.folder), self.files | self.tunable, self.folders)
        self.look_seconds = time.monotonic() - began
        return stamps

    def _note_edits(self) -> bool:
        """Editors write in pieces, or move the old file away first, so this waits for calm."""
        stamps = self._look()
        if stamps == self.stamps:
            return False
        if not self.unbuilt:
            self.edited_at = time.monotonic()
        while True:
            self._pause(SECONDS_BETWEEN_LOOKS)
            earlier, stamps = stamps, self._look()
            if stamps == earlier:
                break
        # A CMakeLists.txt may name its sources by a pattern.
        self.builder.must_configure |= stamps.keys() != self.stamps.keys()
        self.unbuilt |= sources.differences(self.stamps, stamps)
        self.stamps = stamps
        return True

    def _learn_sources(self, began: int) -> None:
        """A build may name files that were not watched. Those saved since it began are edits."""
        if not self.builder.project:
            return
        self._note_edits()
        self.builder.describe()
        self.files, self.folders = self.builder.project.files, self.builder.project.folders
        manifests = project.manifests(self.builder.project)
        self.outlines = [manifest["build"] for manifest in manifests]
        self.tunable = {file["path"] for manifest in manifests for file in manifest["files"]}
        stamps, now = self._look(), time.time_ns()
        self.unbuilt |= {p for p in stamps if p not in self.stamps and began <= stamps[p][0] <= now}
        self.stamps = {path: self.stamps.get(path, stamp) for path, stamp in stamps.items()}

    def _fail(self, text: str, shown: str | None = None) -> None:
        say(text)
        if self.game:
            self.game.show(fault=shown or text.removeprefix("weft: "))
        elif self.is_finite:
            raise Finished(1)
        else:
            say("weft: waiting for an edit")

    def _build(self) -> None:
        edited, self.unbuilt, began = self.unbuilt, set(), time.time_ns()
        self.is_behind |= not edited <= self.tunable
        self.is_offered = False
        listing = set(sources.files_below(str(self.builder.folder)))
        self.builder.start(edited, self.stamps)
        while (succeeded := self.builder.poll()) is None:
            self._tend_games()
            if not self.launches:
                terminal.show_progress(self.builder.output())
            self._pause(SECONDS_BETWEEN_POLLS if self.launches else 0.1)
        self._learn_sources(began)
        self.listing = None if succeeded else listing
        output, folder = self.builder.output(), self.builder.folder
        if succeeded:
            self.is_offered = True
            if remarks := messages.remarks(output, folder):
                say(remarks)
            if self.game:
                self.game.show()
        elif not self.unbuilt:
            self._fail(
                f"{messages.remarks(output, folder)}\nweft: the build failed",
                messages.for_the_window(output, folder),
            )

    def _identity(self) -> tuple[bytes, list[str]]:
        assert self.builder.project
        return hashlib.sha256(self.builder.project.program.read_bytes()).digest(), self.outlines

    def _is_outdated(self, game: Game) -> bool:
        if self.is_behind and self._identity() == self.running:
            self.is_behind = False  # only a comment has changed, or nothing
        return self.is_behind or self.outlines != self.running[1] or not game.report().tuned

    def _take_world(self, game: Game) -> bool:
        """False when the game must go on as it is."""
        number = game.hold()
        if not self._await(game, lambda: game.report().held == number) and not game.has_ended:
            say("weft: the game does not answer, so the new one starts from its last handover")
            game.process.kill()
        elif game.has_ended:
            self._tend_games()
        elif error := game.report().error:
            game.release()
            self._fail(f"weft: the running world cannot be saved: {error}")
            return False
        self.world = game.handover()
        return True

    def _launch(self) -> Game:
        assert self.builder.project
        self.launches += 1
        command = [str(self.builder.project.program), *self.flags]
        game = Game(command, self.games_folder / str(self.launches), self.world)
        self.others.append(game)
        return game

    def _refuse(self, failed: Game, cause: str) -> None:
        status = failed.process.returncode
        if not self.has_played and status > 0:
            raise Finished(status)
        advice = ""
        if self.world and terminal.has_keyboard():
            advice = "\n  put that right, or type 'new' in the terminal for a new world"
        if self.game:
            self.game.release()
        self._fail(f"weft: the new build did not start: {cause}{advice}")

    def _replace_game(self, afresh: bool) -> None:
        """The old program ends only once the new one has run a step and drawn it."""
        self.is_offered = False
        if afresh:
            self.world = None
        elif self.game and not self.game.report().playing:
            self.game.process.kill()  # it is no app, or hangs before its first frame
        elif self.game and not self._take_world(self.game):
            return
        began, new = time.monotonic(), self._launch()
        if self._await(new, lambda: new.report().playing):
            self.patience = max(self.patience, 4 * (time.monotonic() - began))
        elif new.has_ended:
            if new.process.returncode == 0:
                raise Finished(0)
            self._refuse(new, new.cause_of_end())
            return
        elif self.game and self.game.report().playing:
            new.wait(0)
            self._refuse(new, f"it drew no frame in {self.patience:.0f} seconds")
            return
        self.others.remove(new)
        if self.game:
            self.game.end(replaced=True)
            self.others.append(self.game)
        self.game, self.running = new, self._identity()
        # It has missed whatever was saved before it began to watch.
        self.is_behind = self._note_edits() and bool(self.unbuilt & self.tunable)
        self._announce(new, afresh)

    def _announce(self, game: Game, afresh: bool) -> None:
        if afresh:
            say("weft: started a new world")
        elif self.has_played:
            seconds = time.monotonic() - self.edited_at
            game.show(news=f"Rebuilt in {seconds:.1f} s")
            say(f"weft: rebuilt in {seconds:.1f} s")
        elif not self.is_finite:
            keys = "; type 'new' for a new world" if terminal.has_keyboard() else ""
            say(f"weft: playing, and watching for edits{keys}")
        self.has_played = True

    def _tend_games(self) -> None:
        for other in [each for each in self.others if each.has_ended]:
            self.others.remove(other)
            shutil.rmtree(other.folder, ignore_errors=True)
        game = self.game
        if not game or not game.has_ended:
            return
        status = game.process.returncode
        if status == 0 or self.is_finite or self.stop_requests:
            raise Finished(status)
        self.game, self.world = None, game.handover()
        say(f"weft: the game stopped: {game.cause_of_end()}")
        say("weft: waiting for an edit; the game will go on from just before that")

    def _missing_file_has_come(self) -> bool:
        """A build may fail for lack of a file that is not watched yet, and then names it."""
        if self.listing is None:
            return False
        new = set(sources.files_below(str(self.builder.folder))) - self.listing
        return any(Path(path).name in self.builder.output() for path in new)

    def _turn(self) -> None:
        self._tend_games()
        self._note_edits()
        if self.unbuilt or self._missing_file_has_come():
            self._build()
        elif self.listing is None and terminal.typed_line() == "new":
            self._replace_game(afresh=True)
        elif self.is_offered and (not self.game or self._is_outdated(self.game)):
            self._replace_game(afresh=False)
        else:
            self._pause(
                max(SECONDS_BETWEEN_LOOKS, self.look_seconds * WAIT_FOR_EACH_SECOND_LOOKING)
            )

    def _request_stop(self, *_: object) -> None:
        """Ctrl+C reaches the game too, and a second signal would kill it, so none is passed on."""
        self.stop_requests += 1
        if self.stop_requests > 1:
            for game in filter(None, [self.game, *self.others]):
                game.process.kill()

    def _close(self) -> None:
        self.builder.stop()
        for other in self.others:
            other.end(replaced=True)
            other.wait(PATIENCE if other.report().playing else 1)
        if self.game:
            self.game.end()
            self.game.wait(PATIENCE if self.game.report().playing else 1)
        shutil.rmtree(self.games_folder, ignore_errors=True)

    def run(self) -> int:
        """Gives the exit status."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), self._request_stop)
        shutil.rmtree(self.games_folder, ignore_errors=True)
        try:
            self.stamps = self._look()
            say(f"weft: building in {self.builder.build}")
            self._build()
            while True:
                self._turn()
        except Finished as finished:
            status = finished.status
        finally:
            self._close()
        if self.game and not status:
            status = self.game.process.returncode
        return status if status >= 0 else 128 - status


@contextlib.contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two would build over each other."""
    (folder / "build").mkdir(exist_ok=True)
    with (folder / "build" / "run.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise SchemaError(f"{folder}: error: `weft run` is running here already") from None
        yield


def run(folder: Path, target: str | None, flags: list[str]) -> int:
    if not (folder / "CMakeLists.txt").is_file():
        cause = "it has no CMakeLists.txt" if folder.is_dir() else "there is no such folder"
        raise SchemaError(f"{folder}: error: {cause}\n  `weft new NAME` makes a game's folder")
    with _alone_in(folder):
        return Session(Builder(folder.resolve(), target), flags).run()
