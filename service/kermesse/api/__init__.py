"""The HTTP layer: it parses a request, calls one action and answers."""
