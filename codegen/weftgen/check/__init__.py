"""Nodes into the model. Each check reports its faults and carries on. Start at loader."""
