"""The rules as pure functions: frozen state and a move in, new state and what happened out.

The service and the terminal share them. They are private: only what `jeux` exports is public.
"""
