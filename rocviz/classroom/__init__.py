"""A learner's own copy of the lessons, JupyterLab to run them in, and paper for a class."""
