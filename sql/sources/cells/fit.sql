-- The share of a column's texts that a reading fits, one that it does not, and one on which its rival
-- reading disagrees.
{'share': count($read) / count(*), 'misfit': min(cell) FILTER ($read IS NULL), 'disputed': min(cell) FILTER ($read <> $rival)}
