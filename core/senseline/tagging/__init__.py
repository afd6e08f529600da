"""Taggers: learn a dataset's senses from some labels, and tag new lines."""
