"""A file of checks for each lesson, and the probes that they share."""
