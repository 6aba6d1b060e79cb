"""Turning solutions/ into the learner's notebooks, recordings and translations."""
