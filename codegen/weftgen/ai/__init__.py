"""State machines and behaviour trees: each becomes a component, a table and systems."""
