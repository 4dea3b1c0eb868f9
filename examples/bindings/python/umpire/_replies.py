"""The library's replies, as dictionaries whose fields are also attributes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Callable

from ._errors import UmpireError

# Text and tables follow the notebook's theme, but the plots are drawn for white paper.
_PLOT = '<svg style="width:100%;max-width:46rem;background:#fff;font:13px system-ui,sans-serif" '


class Reply(dict[str, Any]):
    """Every field of the JSON reply. `reply.status` is `reply["status"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            message = f"this reply has no '{name}'. Its fields are: {', '.join(self)}"
            raise AttributeError(message) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Ruling(Reply):
    """What came of an action or an order. Only a `status` of "resolved" has an outcome."""

    status: str
    verdict: str
    outcome: dict[str, Any]
    dice: list[Any]
    basis: list[str]
    steps: list[dict[str, Any]]


class Report(Reply):
    """Findings that the library can also write out, and that a notebook shows."""

    def __init__(self, reply: Mapping[str, Any], render: Callable[[str], str]) -> None:
        super().__init__(reply)
        self._render = render
        self._renderings: dict[str, str] = {}

    def render(self, format: str = "text") -> str:
        """The report as "text", "csv", "semicolons" or "html". Each does the work once more."""
        if format not in self._renderings:
            self._renderings[format] = self._render(format)
        return self._renderings[format]

    def _repr_html_(self) -> str | None:
        try:
            page = self.render("html")
        except UmpireError:  # it has no such format, or its game has moved on
            return None
        # The style sheet of the whole page would restyle the notebook.
        body = page[page.index("<main>") + len("<main>") : page.rindex("</main>")]
        return body.replace("<svg ", _PLOT)


class Table(Report):
    """A report that has rows: odds, a comparison or battles."""

    def __init__(
        self,
        reply: Mapping[str, Any],
        render: Callable[[str], str],
        lay_out: Callable[[Mapping[str, Any]], list[dict[str, Any]]],
    ) -> None:
        super().__init__(reply, render)
        self._lay_out = lay_out

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Flat dictionaries that all have the same keys, as `pandas.DataFrame` takes them."""
        return self._lay_out(self)
