"""The event log in PostgreSQL, shared by any number of nodes. Needs the `postgres` extra."""
