"""Compiles a font in the BMFont format, with its pages, into one file."""
