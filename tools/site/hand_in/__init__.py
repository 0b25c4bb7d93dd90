"""Progress as a file: the page where a learner saves it, and the page where a teacher reads a class of them."""
