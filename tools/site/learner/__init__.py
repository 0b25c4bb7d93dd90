"""The tour, the review and a learner's saved progress."""
