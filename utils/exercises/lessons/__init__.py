"""One file of checks a lesson, named after its number."""
