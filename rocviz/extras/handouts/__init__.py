"""Paper for a class: the ten cards, worksheets for practice, and homework to mark."""
