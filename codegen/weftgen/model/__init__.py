"""A checked schema, and the names and numbers that follow from it."""
