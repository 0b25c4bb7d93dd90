"""Users' own score and price files, as people really save them. Reading scores needs no pandas."""
