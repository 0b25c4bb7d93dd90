"""Slides, class plans and the teacher's notes."""
