"""Use cases. Each is a plain function of a transaction, and knows nothing of HTTP."""
