"""The model that runs on the learner's own machine."""
