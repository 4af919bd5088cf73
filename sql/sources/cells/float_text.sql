-- A float as text. Whole numbers lose their ".0", which pandas gives any column with a missing value.
regexp_replace(CAST($cell AS VARCHAR), '[.]0$', '')
