"""The model into C. Python decides what to write, and the templates lay it out. Start at emit."""
