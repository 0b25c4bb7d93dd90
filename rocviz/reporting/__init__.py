"""The report on a user's scores: its sentences, its page, and the form that makes one."""
