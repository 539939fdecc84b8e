"""The database: its tables, their migrations, and connecting to it."""
