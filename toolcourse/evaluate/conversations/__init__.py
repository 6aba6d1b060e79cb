"""Whole conversations with working tools. They and their data are model-written and model-labelled.

`everyday` is for trying and tuning. `kept_aside` is for final figures: do not read it while tuning.
"""
