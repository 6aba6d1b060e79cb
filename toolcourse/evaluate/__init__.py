"""Score a model on single-turn tool-calling cases."""
