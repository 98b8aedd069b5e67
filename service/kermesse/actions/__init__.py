"""Use cases, each with the type of its answer. They know nothing of HTTP."""
