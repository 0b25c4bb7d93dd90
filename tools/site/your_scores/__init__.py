"""The page that writes a report on a reader's own file."""
