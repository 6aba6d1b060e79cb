"""Score a model on whole conversations, or on single-turn cases from a file."""
