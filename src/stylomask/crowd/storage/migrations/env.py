"""Alembic runs this file, in the transaction that `migrate` holds."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
