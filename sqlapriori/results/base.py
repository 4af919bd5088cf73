"""What `Itemsets` and `Rules` have in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sqlapriori.results.run import Run
from sqlapriori.templates import Rows, column, query
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd


class Result:
    """Rows that stay in the engine until they are asked for.

    `rows` has the public `columns`, and `_grp`, the number of each row's group in `run.groups`.
    """

    def __init__(
        self, workspace: Workspace, run: Run, rows: Rows, columns: Sequence[str], length: int
    ) -> None:
        self._workspace = workspace
        self._run = run
        self._rows = rows
        self._columns = tuple(columns)
        self._length = length

    def __len__(self) -> int:
        return self._length

    @property
    def _public(self) -> Rows:
        return query("common/project", columns=[column(name) for name in self._columns], source=self._rows)

    @property
    def relation(self) -> Any:
        return self._workspace.engine.relation(self._workspace.render(self._public))

    def df(self) -> "pd.DataFrame":
        return self._workspace.engine.pandas(self._workspace.render(self._public))
