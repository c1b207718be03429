"""The parts of the PettingZoo environment."""
