"""Charts as data, and the parts that pictures and explorers share. `rocviz.plot` and `rocviz.web` draw them."""
