"""What every route shares of HTTP: paths, bodies, problems, idempotency and middleware."""
