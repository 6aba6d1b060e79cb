"""`machine` looks at the computer, `round_trip` at the model, `diagnosis` at what went wrong."""
