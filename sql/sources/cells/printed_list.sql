-- A list or set as Python or a database prints it. A bare nan or None is missing; the second pass
-- takes those whose comma the first used up.
CAST(
    regexp_replace(
        regexp_replace(
            regexp_replace(trim($cell), '^\{(.*)\}$|^set\(\)$', '[\1]'),
            '(^\[|, )(nan|None)(, |\]$)', '\1NULL\3', 'g'),
        '(^\[|, )(nan|None)(, |\]$)', '\1NULL\3', 'g')
    AS VARCHAR[])
