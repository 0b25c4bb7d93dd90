"""The form of your-scores.html. Its goals and menus are those of the notebook's form."""

from pathlib import Path

from rocviz.reporting.choices import BOXES_OF_GOAL, DECIMALS, ENCODINGS, EXAMPLE_CHOICES, GOAL_MENU, KINDS
from rocviz.web.pages import TEMPLATES
from tools.site.python.reporter import MOST_BYTES


def form_html() -> str:
    template = TEMPLATES.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    menus = {"goals": GOAL_MENU, "kinds": KINDS, "decimals": DECIMALS, "encodings": ENCODINGS}
    return template.render(boxes=BOXES_OF_GOAL, example=EXAMPLE_CHOICES, most_bytes=MOST_BYTES, **menus)
