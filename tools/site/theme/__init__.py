"""The Sphinx theme: what every page has around its content."""
