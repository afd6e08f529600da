"""Training the same-sense adapter: `make adapter`. Its model card describes the recipe."""
