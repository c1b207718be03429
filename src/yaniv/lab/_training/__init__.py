"""Trains the expert by play on the kernel."""
