"""Alembic's entry point. `storage.migrate` hands it a connection, and owns the transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
