"""Weft's generator: YAML nodes -> checked model -> schedule -> C."""

VERSION = "0.2.0"
