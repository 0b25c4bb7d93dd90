"""The lessons with their stored outputs, as the site's code takes them."""

from examples import LESSONS
from rocviz.cli import lessons as course
from tools.site.lessons.course import Lesson

STORED = [Lesson(path, LESSONS[path.stem]) for path in course.shipped()]
