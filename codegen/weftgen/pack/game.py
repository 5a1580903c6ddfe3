"""A game that has been built, and the files that go with it on every system."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..assets import shipment
from ..assets.bitmap_font.document import is_bitmap_font
from ..check.art_files import suffix_of
from ..model.schema import Package, Schema

Files = dict[str, bytes]  # by their paths in the package

# A system's own SDL2_image and SDL2_mixer read these through further libraries.
UNREAD_FORMATS = {
    **dict.fromkeys(".webp .tif .tiff .avif .jxl".split(), "PNG"),
    **dict.fromkeys(".opus .mod .xm .it .s3m .mid .midi .wv".split(), "Ogg Vorbis"),
    ".woff2": "TrueType",
}


@dataclass(frozen=True)
class Game:
    program: Path
    schemas: list[Schema]
    foreign_schemas: frozenset[str]  # the names of those of the project's other programs

    @property
    def name(self) -> str:
        return self.program.name.removesuffix(".exe").removesuffix(".js")

    @property
    def label(self) -> Package:
        given = (schema.root.package for schema in self.schemas if schema.root.package)
        label = next(given, Package())
        return Package(label.title or self.name, label.version, label.icon)

    def icon(self) -> bytes:
        return Path(self.label.icon).read_bytes() if self.label.icon else b""

    def assets(self) -> Files:
        """Those that the schemas name now, and what the project itself has put in the folder."""
        staged = {module.name for schema in self.schemas for module in schema.modules}
        staged |= self.foreign_schemas
        folder, files = self.program.parent / "assets", {}
        for top, _, names in os.walk(folder, followlinks=True):
            for path in (Path(top, name) for name in names):
                if path.relative_to(folder).parts[0] not in staged:
                    files[path.relative_to(folder).as_posix()] = path.read_bytes()
        for shipped in map(shipment.prepare, self.schemas):
            for name, source in shipped.sources.items():
                files[name] = shipped.compiled.get(name) or Path(source).read_bytes()
        return {f"assets/{name}": files[name] for name in sorted(files)}

    def needs_font_libraries(self) -> bool:
        fonts = (file for schema in self.schemas for file in shipment.font_files(schema))
        return not all(is_bitmap_font(font.path) for font in fonts)

    def warnings(self) -> list[str]:
        return [
            f"{file.place}: warning: a packed game cannot read {suffix} files\n"
            f"  convert it to {UNREAD_FORMATS[suffix]}"
            for schema in self.schemas
            for file in schema.files
            if (suffix := suffix_of(file.path)) in UNREAD_FORMATS
        ]
