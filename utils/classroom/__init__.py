"""Getting the course on to a learner's computer: their folder, the models, the stick."""
