"""`learners` finds work, `plan` says when to judge it, `marking` runs it, `report` tells."""
