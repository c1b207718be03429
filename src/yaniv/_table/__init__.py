"""One table: its seats, pauses and bot turns. It knows no transport, storage or clock."""
