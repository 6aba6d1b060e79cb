"""An agent that looks up support tickets, and closes them once a person approves."""
