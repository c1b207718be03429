"""Text files as people really save them, and the record format."""
