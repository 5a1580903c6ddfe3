"""The libraries that a package may hold. A new one is a row here, and a file in recipes/."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Library:
    debian: str  # its source package
    marks: tuple[str, ...]  # a folder with one of these files is its release
    licences: tuple[str, ...]  # files of that release
    uses: tuple[str, ...] = ()
    system: dict[str, str] = field(default_factory=dict)  # by target, what else it is linked with
    header_only: bool = False
    is_cpp: bool = False
    credit: str = ""  # what its licence wants said


LIBRARIES = {
    "xxhash": Library("xxhash", ("xxhash.h",), ("LICENSE",), header_only=True),
    "jansson": Library("jansson", ("src/jansson.h",), ("LICENSE",)),
    "SDL2": Library(
        "libsdl2",
        ("include/SDL_version.h",),
        ("LICENSE.txt", "src/hidapi/LICENSE-bsd.txt"),
        system={
            "linux": "-lm -ldl -pthread",
            "windows": "-lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm",
        },
    ),
    "SDL2_image": Library(
        "libsdl2-image", ("SDL_image.h", "include/SDL_image.h"), ("LICENSE.txt",), ("SDL2",)
    ),
    "SDL2_mixer": Library("libsdl2-mixer", ("include/SDL_mixer.h",), ("LICENSE.txt",), ("SDL2",)),
    "SDL2_ttf": Library(
        "libsdl2-ttf", ("SDL_ttf.h",), ("LICENSE.txt",), ("harfbuzz", "freetype", "SDL2")
    ),
    "harfbuzz": Library("harfbuzz", ("src/hb.h",), ("COPYING",), ("freetype",), is_cpp=True),
    "freetype": Library(
        "freetype",
        ("include/ft2build.h",),
        ("docs/FTL.TXT", "src/bdf/README", "src/pcf/README"),
        credit="This software is based in part on the work of the FreeType Team (freetype.org).",
    ),
    "enet": Library(
        "enet", ("include/enet/enet.h",), ("LICENSE",), system={"windows": "-lws2_32 -lwinmm"}
    ),
    "zlib": Library("zlib", ("deflate.c",), ("README",)),
    # All that a page needs of zlib is inside FreeType's release.
    "zlib_inflate": Library(
        "freetype",
        ("src/gzip/inflate.c",),
        (),
        credit="zlib, by Jean-loup Gailly and Mark Adler, under the zlib licence (zlib.net).",
    ),
}
# A game that cannot have these is packed all the same, and only plays offline.
ONLINE_LIBRARIES = ("enet", "zlib")


def with_their_needs(*names: str) -> list[str]:
    """Each before those that it uses, as a linker wants them."""
    listed = [each for name in names for each in (name, *with_their_needs(*LIBRARIES[name].uses))]
    return list(reversed(dict.fromkeys(reversed(listed))))
