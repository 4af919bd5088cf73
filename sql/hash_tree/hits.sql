-- A basket is checked against the candidates in the leaves that it reached.
SELECT reached.t, leaves.id FROM $reached JOIN $leaves ON leaves.node = reached.node WHERE $holds
