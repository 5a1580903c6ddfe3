"""`weft run`: builds a game, plays it, and follows every edit."""
