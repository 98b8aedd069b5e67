"""Play with no server: the default rules, the built-in words, and the user's own money."""
