"""Search and batch play, in the Python subset of `core.subset`.

These files are read as text and lowered to the core. Python never imports them.
"""
