"""A plain self-play net for two classic players: a yardstick that the expert has never met."""
