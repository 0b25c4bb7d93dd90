"""What the site counts towards a learner's progress."""

import rocviz as rv
from tools.browser import write_notebook
from tools.site.learner.progress import progress_items
from tools.site.lessons.course import lessons_in


def test_the_site_counts_each_task_once_and_none_that_is_skipped(tmp_path):
    code = 'import rocviz as rv\nrv.tasks("04-slider", rv.explore.threshold(rv.datasets.simulate()))'
    write_notebook(tmp_path / "week.ipynb", code, code)
    figure = rv.tasks("04-slider", rv.explore.threshold(rv.datasets.simulate()))
    offered = [["tasks/04-slider", task["name"]] for task in figure.tasks["items"] if "skip" not in task]
    assert 0 < len(offered) < len(figure.tasks["items"])
    assert progress_items(*lessons_in(tmp_path)) == offered
