"""Tools that come with the helper but are no part of it: the file readers and the handouts."""
