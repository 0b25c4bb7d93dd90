"""State on plain traitlets, which becomes an ipywidget when it is first shown or used as one."""

import sys
from functools import lru_cache
from typing import Any, NoReturn

import traitlets

from rocviz.web.embedding import assets, placeholder

Bundle = tuple[dict[str, Any], dict[str, Any]]

# What an ipywidget has beyond traitlets. The names are listed so that a look for any other name imports nothing.
WIDGET_NAMES = {
    *("layout", "tabbable", "tooltip", "add_class", "remove_class", "focus", "blur", "open", "close", "close_all"),
    *("model_id", "comm", "keys", "log", "send", "on_msg", "get_state", "set_state", "send_state", "hold_sync"),
    *("get_view_spec", "get_manager_state", "_model_id", "_get_embed_state"),
}


class LazyWidget(traitlets.HasTraits):
    """Its script, named `kind`, draws it from the traits in `state_names` alone, with a kernel or without one."""

    kind = ""
    state_names: tuple[str, ...] = ()
    _is_widget = False

    def _become_widget(self) -> None:
        """Change this object's class, as `add_traits` does. The state stays in one place, with its observers."""
        if not self._is_widget:
            from rocviz.web.widgets import LiveWidget

            self._is_widget = True
            self.__class__ = _with_base(type(self), LiveWidget)
            traitlets.HasDescriptors.setup_instance(self)  # registers the widget's own observers
            super().__init__()

    @property
    def __class__(self) -> type:
        """`isinstance` asks this, so `VBox` and `jslink` take the object before it has become a widget."""
        ipywidgets = sys.modules.get("ipywidgets")
        is_waiting = self.state_names and not self._is_widget
        return _with_base(type(self), ipywidgets.DOMWidget) if ipywidgets and is_waiting else type(self)

    @__class__.setter
    def __class__(self, new: type) -> None:
        vars(object)["__class__"].__set__(self, new)

    def traits(self, **metadata: Any) -> dict[str, Any]:
        """`link` and `jslink` look here, and may want a trait that only a widget has, such as `tooltip`."""
        if not metadata and self.__class__ is not type(self):
            self._become_widget()
        return super().traits(**metadata)

    def has_trait(self, name: str) -> bool:
        if name in WIDGET_NAMES:
            self._become_widget()
        return super().has_trait(name)

    def __getattr__(self, name: str) -> Any:
        if name in WIDGET_NAMES:
            self._become_widget()
        return super().__getattribute__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in WIDGET_NAMES:
            self._become_widget()
        super().__setattr__(name, value)

    def __reduce__(self) -> NoReturn:
        raise NotImplementedError("A widget cannot be copied or pickled. Make a new one.")

    def html(self, fallback: str) -> str:
        """A self-contained live copy. `fallback` is the HTML that shows where scripts are stripped."""
        return placeholder(self.kind, {name: getattr(self, name) for name in self.state_names}, fallback) + assets()

    def without_kernel(self) -> Bundle:
        """The output's data and metadata for viewers that have no widgets."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        self._become_widget()
        view, for_colab = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        data, metadata = self.without_kernel()
        return view | data, for_colab | metadata


@lru_cache
def _with_base(own: type, base: type) -> type:
    return type(own.__name__, (own, base), {"__module__": own.__module__, "__doc__": own.__doc__})
