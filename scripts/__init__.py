"""Tools that build and check parts of the project."""
