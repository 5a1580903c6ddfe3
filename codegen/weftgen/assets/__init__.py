"""The files that ship with a game: copied as they are, or compiled, as maps are."""
