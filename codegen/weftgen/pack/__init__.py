"""`weft pack`: a game's folder into something to upload."""
