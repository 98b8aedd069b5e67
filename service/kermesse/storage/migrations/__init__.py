"""Alembic migrations. A released one never changes: add the next."""
