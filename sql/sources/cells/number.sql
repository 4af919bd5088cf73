-- A number as people write it: with thousands set apart, a currency sign, and a minus of any kind
-- before it or after it, or brackets in its place.
CASE WHEN regexp_full_match(
    $cell,
    '[+−-]?[$€£¥]? ?[−-]?' || $pattern || '[ \xa0]?[$€£¥]?|' || $pattern || '-|\([$€£¥]?' || $pattern || '\)'
) THEN CASE WHEN regexp_matches($cell, '^\D*[−(-]|-$') THEN -1 ELSE 1 END
    * TRY_CAST(replace(trim(regexp_replace($cell, $not_kept, '', 'g'), '+-'), $point, '.') AS DOUBLE)
END
