"""Training the adapter of `same_sense_large`: `make adapter`. Its model card describes the recipe."""
