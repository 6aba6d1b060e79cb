"""A learner's own folder, and JupyterLab on it."""
