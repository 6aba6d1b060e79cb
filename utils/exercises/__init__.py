"""Exercises: `registry` declares them, `judging` decides, `feedback` tells the learner."""
