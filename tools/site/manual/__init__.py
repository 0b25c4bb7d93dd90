"""The parts of the pages in docs/ that are generated from the package and the lessons."""
