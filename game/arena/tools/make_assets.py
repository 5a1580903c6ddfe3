#!/usr/bin/env python3
"""Makes everything in ../assets. The music needs oggenc (Debian: vorbis-tools)."""

from pathlib import Path

from level_art import write_level
from sound_art import write_sounds
from sprite_art import write_sprites

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "assets"
    folder.mkdir(exist_ok=True)
    write_sprites(folder)
    write_level(folder)
    write_sounds(folder)
