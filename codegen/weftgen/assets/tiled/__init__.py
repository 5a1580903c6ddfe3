"""Compiles maps of the Tiled editor, checked against the schema, for runtime/modules/tiled/.

document reads either file format into one form, parse makes a Map of it, spawns turns objects and
solid tiles into entities, and pack writes the result.
"""
