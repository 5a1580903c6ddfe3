"""The commands that write no C."""
