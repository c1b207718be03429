"""Tools for bot builders. They need the `lab` extra, which play never does."""
