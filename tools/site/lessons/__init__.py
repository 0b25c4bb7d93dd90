"""Reading a lesson, and making its page."""
