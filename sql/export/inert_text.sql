-- Text with an apostrophe in front if a spreadsheet would run it. A signed number is left as it is.
CASE WHEN regexp_matches(CAST($value AS VARCHAR), $formula) AND NOT regexp_full_match(CAST($value AS VARCHAR), '[-+][0-9.]*')
     THEN '''' || $value ELSE CAST($value AS VARCHAR) END
