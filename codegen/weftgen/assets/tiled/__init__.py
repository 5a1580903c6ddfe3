"""Compiles maps of the Tiled editor, checked against the schema, for runtime/modules/tiled/.

document reads either file format into one form, parse makes a Map of it, spawns turns objects into
entities, pack writes the result, and ship does all that for each map of a schema.
"""
