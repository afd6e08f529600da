"""One package for each resource, with its views and their schemas."""
