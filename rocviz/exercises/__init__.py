"""Questions to click and code to write, with feedback that names the mistake."""

from rocviz.exercises.checking import check
from rocviz.exercises.quizzes import quiz

__all__ = ["check", "quiz"]
