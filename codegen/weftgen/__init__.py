"""Weft's generator. A schema goes through syntax, check, model and c, in that order."""

VERSION = "0.2.0"
