"""The rules of Yaniv: pure values and functions, with no clock and no global random state."""
