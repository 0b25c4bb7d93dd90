"""Questions to click and code to write, with feedback that names the mistake."""
