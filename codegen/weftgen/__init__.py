"""Weft's generator: YAML nodes -> checked model -> schedule -> C."""
