"""The rules as pure functions: frozen state and a move in, new state and what happened out.

The service and the terminal share them. Only what `jeux` itself exports is public, so the names
here may change in any version.
"""
