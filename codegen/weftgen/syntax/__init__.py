"""Text into YAML nodes that keep their place, and the words that a schema may use."""
