"""The rules as pure functions: frozen state and a move in, new state and what happened out."""
