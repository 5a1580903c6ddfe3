"""Checks the textures and sheets of weft/render, and declares what an exported sheet brings: its
texture, its frames, an animation for each tag and a constant for each frame."""

import os
import re
import unicodedata
from dataclasses import dataclass, field

from ..model.schema import BUILT_IN, Catalog, Constant, Entry, Value
from ..syntax import grammar
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import Mapping, Node, Scalar
from .animations import Animations, Origin, as_f32, fault_of
from .art_files import DOCUMENTS, IMAGE_SUFFIXES, png_size, refuse_document, suffix_of
from .reader import CONSTANTS, Reader
from .sheet_export import Export, Frame, Pivot, read_export
from .values import entry_space, path_of, read_value

GRID_KEYS = ("width", "height", "margin", "spacing", "frames")
FILE_SUFFIXES = (".json", *IMAGE_SUFFIXES, *DOCUMENTS)
MOST_WARNINGS = 5  # for one file


def _plain_name(text: str) -> str:
    """In lower_snake_case, as far as it has Latin letters and digits."""
    letters = unicodedata.normalize("NFKD", text[:500].replace("ß", "ss"))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return "_".join(re.findall("[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z0-9]+", bare)).lower()


def _frame_value(frame: Frame, pivot: Pivot | None) -> Value:
    x, y = pivot or (0.5, 0.5)
    return {
        **dict(zip(("x", "y", "width", "height"), (frame.x, frame.y, *frame.size), strict=True)),
        **dict(zip(("left", "top"), frame.trimmed, strict=True)),
        **dict(zip(("full_width", "full_height"), frame.full_size, strict=True)),
        "pivot": {"x": as_f32(x), "y": as_f32(y)},
        "rotated": frame.rotated,
    }


@dataclass
class Sheets:
    reader: Reader
    bodies: dict[Entry, Node | None]
    catalogs: dict[str, Catalog] = field(default_factory=dict)
    origins: dict[Entry, Origin] = field(default_factory=dict)  # of animations named after tags

    def __post_init__(self) -> None:
        for module in self.reader.module.imports:
            if module.standard and module.name == "weft_render":
                self.catalogs = {catalog.name: catalog for catalog in module.catalogs}

    def declare(self) -> None:
        """Once the file's own entries have their names, which win."""
        for sheet in self._own("sheet"):
            if (file := self._file_of(sheet)) and (export := self._read(file)):
                self.reader.exports[sheet] = export
                self._declare_animations(sheet, export)
                self._declare_constants(sheet, export)
            elif file:
                self.reader.has_broken_import = True  # its names are missing, which is no news

    def finish(self) -> None:
        """Once the file's own entries have their values."""
        for texture in self._own("texture"):
            self._check_texture(texture)
        for sheet in self._own("sheet"):
            if export := self.reader.exports.get(sheet):
                self._finish_sheet(sheet, export)
            elif (pivot := self._given(sheet, "pivot")) and not self._given(sheet, "file"):
                self.reader.error(pivot.place, "'pivot' names a slice of a sheet's 'file'")
        animations = Animations(self.reader, self.bodies)
        for animation in dict.fromkeys([*self._own("animation"), *self.origins]):
            if not self._has_lost_its_tag(animation):
                animations.finish(animation, self.origins.get(animation))

    def _has_lost_its_tag(self, animation: Entry) -> bool:
        """True, with a fault, if it only adds to a tag's animation, and there is no such tag."""
        if animation.value["sheet"] or animation in self.origins:
            return False
        if not any(animation.name.startswith(f"{sheet.name}_") for sheet in self.reader.exports):
            return False
        names = [each.name for each in self.origins]
        hint = self.reader.diagnostics.suggest(animation.name, names, "give it a 'sheet'")
        cause = f"animation '{animation.name}' has no sheet, and no tag gives that name"
        self.reader.error(animation.place, cause, hint)
        return True

    def _own(self, kind: str) -> list[Entry]:
        return [entry for entry in self.bodies if entry.catalog is self.catalogs.get(kind)]

    def _given(self, entry: Entry, key: str) -> Node | None:
        body = self.bodies[entry]
        return body.get(key) if isinstance(body, Mapping) else None

    def _add(self, kind: str, name: str, place: Place, values: Value) -> Entry:
        """Under that name, or with a number after it if it is taken."""
        catalog, stem, number = self.catalogs[kind], name, 1
        while self.reader.candidates(entry_space(catalog), name):
            number += 1
            name = f"{stem}_{number}"
        entry = Entry(name, place, self.reader.module, catalog=catalog)
        assert catalog.entry
        entry.value = catalog.entry.default | values
        self.reader.declare(entry_space(catalog), entry)
        self.reader.module.entries.append(entry)
        return entry

    def _names_file(self, node: Node | None) -> bool:
        """A qualified texture has a dot too."""
        if not isinstance(node, Scalar) or suffix_of(node.text) not in FILE_SUFFIXES:
            return False
        return not self.reader.candidates(entry_space(self.catalogs["texture"]), node.text)

    def _file_of(self, sheet: Entry) -> Scalar | None:
        body, texture = self.bodies[sheet], self._given(sheet, "texture")
        if body and self._names_file(body):
            self.bodies[sheet] = Mapping(body.place, {"file": (Scalar(body.place, "file"), body)})
        if isinstance(texture, Scalar) and self._names_file(texture):
            refuse_document(self.reader.diagnostics, texture.place, path_of(self.reader, texture))
        file = self._given(sheet, "file")
        return file if isinstance(file, Scalar) and file.text else None

    def _read(self, file: Scalar) -> Export | None:
        path, diagnostics = path_of(self.reader, file), self.reader.diagnostics
        if not os.path.isfile(path) or refuse_document(diagnostics, file.place, path):
            return None
        if suffix_of(path) in IMAGE_SUFFIXES:
            hint = "name the .json exported with it, or name the image under 'textures' and give "
            hint += "this sheet that 'texture', with a frame's 'width' and 'height'"
            diagnostics.error(file.place, f"{quote(file.text)} is an image, not a sheet", hint)
            return None
        return read_export(path, diagnostics)

    def _declare_animations(self, sheet: Entry, export: Export) -> None:
        space, warnings = entry_space(self.catalogs["animation"]), 0
        names = set[str]()
        for tag in export.tags:
            word = _plain_name(tag.name)
            is_whole_sheet = tag.implied and (word == sheet.name or not tag.name)
            name = sheet.name if is_whole_sheet else f"{sheet.name}_{word}"
            fault = fault_of(export, tag)
            if name in names:
                fault = f"would be a second animation called '{name}'"
            taken = self.reader.candidates(space, name)
            if fault and not tag.implied and warnings < MOST_WARNINGS:
                warnings += 1
                cause = f"tag {quote(tag.name)} {fault}, so it is left out"
                self.reader.diagnostics.warn(export.place_of(tag.name), cause)
            if fault or not (word or is_whole_sheet) or len(name) > grammar.MAX_NAME_LENGTH:
                continue
            names.add(name)
            entry = taken[0] if taken else self._add("animation", name, sheet.place, {})
            if isinstance(entry, Entry) and (not taken or entry in self.bodies):
                self.origins[entry] = Origin(sheet, tag)

    def _declare_constants(self, sheet: Entry, export: Export) -> None:
        for number, frame in enumerate(export.frames):
            word = _plain_name(frame.stem)
            name = f"frame_{sheet.name}_{word}".upper()
            # Aseprite's own names for frames only repeat their numbers.
            usable = word and suffix_of(frame.name) not in DOCUMENTS
            if usable and len(name) <= grammar.MAX_NAME_LENGTH:
                if not self.reader.candidates(CONSTANTS, name):
                    constant = Constant(name, sheet.place, self.reader.module, doc=frame.name)
                    constant.text, constant.value = str(number), number
                    self.reader.declare(CONSTANTS, constant)
                    self.reader.module.constants.append(constant)

    def _path_of(self, texture: Entry) -> str:
        files = (file for each in [self.reader, *self.reader.imports] for file in each.files)
        return next((file.path for file in files if file.name == texture.value["file"]), "")

    def _check_texture(self, texture: Entry) -> None:
        file = self._given(texture, "file") or self.bodies[texture]
        if not isinstance(file, Scalar) or not texture.value["file"]:
            return
        path = path_of(self.reader, file)
        if suffix_of(path) == ".json":
            cause = f"{quote(file.text)} is not an image"
            self.reader.error(file.place, cause, "name a sprite sheet's JSON under 'sheets'")
        else:
            refuse_document(self.reader.diagnostics, file.place, path)

    def _find_image(self, export: Export) -> str:
        """Exports may name it by a path on the artist's machine, or not at all."""
        named, (stem, _) = export.image.replace("\\", "/"), os.path.splitext(export.source.path)
        nearby = [named] if not os.path.isabs(named) else []
        nearby += [os.path.basename(named), os.path.basename(stem) + ".png"]
        paths = (os.path.normpath(os.path.join(os.path.dirname(stem), each)) for each in nearby)
        return next(filter(os.path.isfile, paths), "")

    def _texture_of(self, sheet: Entry, export: Export) -> Entry | None:
        reader, path = self.reader, self._find_image(export)
        if not path:
            image = f"its image {quote(export.image)}" if export.image else "an image"
            hint = "export the image beside it, or give the sheet a 'texture'"
            reader.error(export.place_of("image"), f"this sheet lacks {image}", hint)
            return None
        if refuse_document(reader.diagnostics, export.place_of("image"), path):
            return None
        readers, space = [reader, *reader.imports], entry_space(self.catalogs["texture"])
        shipped = {file.name for each in readers for file in each.files if file.path == path}
        for texture in (t for each in readers for t in each.declared.get(space, {}).values()):
            if isinstance(texture, Entry) and texture.value["file"] in shipped:
                return texture
        file = read_value(reader, Scalar(sheet.place, path), BUILT_IN["file"], "")
        return self._add("texture", sheet.name, sheet.place, {"file": file})

    def _check_frames_fit(self, export: Export, image: str) -> None:
        size = png_size(image)
        for frame in export.frames:
            width, height = reversed(frame.size) if frame.rotated else frame.size
            if size and (frame.x + width > size[0] or frame.y + height > size[1]):
                cause = f"frame {quote(frame.name)} lies outside {quote(os.path.basename(image))}"
                cause += f", which is {size[0]} by {size[1]} pixels"
                hint = "export the image and the JSON again, together"
                self.reader.error(export.place_of(frame.name), cause, hint)
                return

    def _pivots(self, sheet: Entry, export: Export) -> list[Pivot | None]:
        name = sheet.value["pivot"] or next(iter(export.pivots), "")
        if (given := self._given(sheet, "pivot")) and name not in export.pivots:
            otherwise = "give a slice a pivot in Aseprite, and export with Slices ticked"
            hint = self.reader.diagnostics.suggest(name, export.pivots, otherwise)
            self.reader.error(
                given.place, f"the file has no slice {quote(name)} with a pivot", hint
            )
        keys, pixel = export.pivots.get(name, {}), None
        pivots = []
        for number, frame in enumerate(export.frames):
            pixel, (width, height) = keys.get(number, pixel), frame.full_size
            usable = pixel and width and height
            pivots.append(
                (pixel[0] / width, pixel[1] / height) if pixel and usable else frame.pivot
            )
        return pivots

    def _finish_sheet(self, sheet: Entry, export: Export) -> None:
        for key in GRID_KEYS:
            if given := self._given(sheet, key):
                self.reader.error(
                    given.place, f"a sheet with a 'file' takes no '{key}'", "remove it"
                )
        if texture := sheet.value["texture"] or self._texture_of(sheet, export):
            self._check_frames_fit(export, self._path_of(texture))
        frames = list(map(_frame_value, export.frames, self._pivots(sheet, export)))
        struct, table = self.catalogs["frame_table"].entry, None
        assert struct
        capacity = struct.fields["frames"].capacity
        for first in reversed(range(0, len(frames), capacity)):
            values = {"frames": frames[first : first + capacity], "next": table}
            table = self._add("frame_table", f"{sheet.name}_from_{first}", sheet.place, values)
        width, height = (max(1, side) for side in export.frames[0].full_size)
        sheet.value |= {"texture": texture, "frames": table, "width": width, "height": height}
