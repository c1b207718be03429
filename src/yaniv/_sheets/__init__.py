"""Private: score sheets. Only the standard library, so that it also runs in a browser."""
