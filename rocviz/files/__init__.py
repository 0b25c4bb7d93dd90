"""Users' own score and price files, as people really save them."""

from rocviz.files.prices import read_prices, up_down
from rocviz.files.scores import read_models, read_scores
from rocviz.files.table import read_table

__all__ = ["read_models", "read_prices", "read_scores", "read_table", "up_down"]
