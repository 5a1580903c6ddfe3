"""Checks the animations of weft/render, and fills in what they take from an exported sheet."""

import struct
from dataclasses import dataclass

from ..model.schema import Entry, Value
from ..syntax.diagnostics import quote
from ..syntax.nodes import Mapping, Node
from .reader import Reader
from .sheet_export import Export, Tag

MOST_LISTED = 256  # the capacity of AnimationAsset's frames and durations
FRAME_KEYS = ("first", "count", "frames")


@dataclass
class Origin:
    """The tag that an animation is named after."""

    sheet: Entry
    tag: Tag


def as_f32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def _is_run(frames: range | list[int]) -> bool:
    return isinstance(frames, range) or frames == list(range(frames[0], frames[0] + len(frames)))


def _durations(export: Export, frames: range | list[int]) -> list[float]:
    """One, if all are alike, and none if the export has none."""
    seconds = [export.frames[number].seconds for number in frames]
    known = [as_f32(each) for each in seconds if each is not None]
    return [] if len(known) < len(seconds) else known[:1] if len(set(known)) == 1 else known


def _is_too_long(export: Export, frames: range | list[int]) -> bool:
    if len(frames) <= MOST_LISTED:
        return False
    return not _is_run(frames) or not export.lasts_alike(frames[0], frames[-1])


def fault_of(export: Export, tag: Tag) -> str:
    """Why it cannot be an animation, or ""."""
    if not tag.fault and _is_too_long(export, tag.frames):
        return f"has over {MOST_LISTED} frames that differ in duration or are out of order"
    return tag.fault


def _frames_of(value: Value) -> range | list[int]:
    listed: list[int] = value["frames"]
    return listed or range(value["first"], value["first"] + value["count"])


@dataclass
class Animations:
    reader: Reader
    bodies: dict[Entry, Node | None]

    def finish(self, animation: Entry, origin: Origin | None) -> None:
        body = self.bodies.get(animation)
        given = body if isinstance(body, Mapping) else Mapping(animation.place)
        value = animation.value = dict(animation.value)
        has_frames = any(key in given.entries for key in FRAME_KEYS)
        if origin and value["sheet"] in (None, origin.sheet) and not has_frames:
            value["sheet"] = origin.sheet
        else:
            origin = None
        readers = [self.reader, *self.reader.imports]
        export = next(filter(None, (each.exports.get(value["sheet"]) for each in readers)), None)
        tag = origin.tag if origin else None
        if named := given.get("tag"):
            if has_frames:
                self.reader.error(named.place, "a tag gives the frames", "remove it, or the frames")
            if not (tag := self._find_tag(named, value["tag"], export)):
                return
        if tag:
            self._take_tag(value, tag, given)
        if export:
            self._take_durations(value, export, given)
        self._check_lists(value, given)

    def _find_tag(self, node: Node, name: str, export: Export | None) -> Tag | None:
        if not export:
            if not self.reader.has_broken_import:
                hint = "give the animation a 'sheet' that has a 'file'"
                self.reader.error(node.place, "only an exported sheet has tags", hint)
            return None
        tag = next((each for each in export.tags if each.name == name), None)
        if not tag:
            names = [each.name for each in export.tags]
            listed = "it has: " + ", ".join(map(quote, names[:12]))
            otherwise = listed if names else "export it with Tags ticked"
            hint = self.reader.diagnostics.suggest(name, names, otherwise)
            self.reader.error(node.place, f"the sheet has no tag {quote(name)}", hint)
        elif fault := fault_of(export, tag):
            self.reader.error(node.place, f"tag {quote(name)} {fault}")
            return None
        return tag

    def _take_tag(self, value: Value, tag: Tag, given: Mapping) -> None:
        if _is_run(tag.frames):
            value["first"], value["count"] = tag.frames[0], len(tag.frames)
        else:
            value["frames"] = list(tag.frames)
        if "direction" not in given.entries:
            value["direction"] = value["direction"].enum.values[tag.direction]
        if "repeat" not in given.entries and not (given.get("loop") and value["loop"]):
            value["repeat"] = tag.repeat

    def _take_durations(self, value: Value, export: Export, given: Mapping) -> None:
        frames = _frames_of(value)
        if not frames:
            return
        last = frames[-1] if isinstance(frames, range) else max(frames)
        if last >= len(export.frames):
            cause = f"the sheet has {len(export.frames)} frames, so no frame {last}"
            self.reader.error(given.place, cause, "they are counted from 0")
        elif "fps" in given.entries or "durations" in given.entries:
            return
        elif _is_too_long(export, frames):
            cause = f"at most {MOST_LISTED} frames may each have a duration"
            self.reader.error(given.place, cause, "split the animation, or give it 'fps'")
        else:
            value["durations"] = _durations(export, frames[:MOST_LISTED])

    def _check_lists(self, value: Value, given: Mapping) -> None:
        count, durations = len(_frames_of(value)), len(value["durations"])
        if (node := given.get("durations")) and durations > 1 and durations != count:
            cause = f"the animation has {count} frames and {durations} durations"
            self.reader.error(node.place, cause, "give one for each frame, or one for all")
        if (node := given.get("events")) and (events := value["events"]):
            if max(events) >= count:
                cause = f"the animation has {count} frames, so no frame {max(events)}"
                self.reader.error(node.place, cause, "count from 0, within the animation")
            value["events"] = sorted(set(events))
