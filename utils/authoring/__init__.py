"""Turning solutions/ into the learner's notebooks and the recordings, and testing both."""
