"""Who answers: a recording, the embedded model, a provider, or a script."""
