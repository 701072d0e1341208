"""The learner, in the Python subset: what a seat perceives, what that is worth, and practice."""
