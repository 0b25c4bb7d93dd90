def pytest_collectstart(collector):
    # The stored notebooks leave out the HTML of live figures; their captions are compared instead.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
