-- The rows of a delimited file as text. Nothing is guessed: its shape is known from its first lines.
SELECT $columns
FROM read_csv($path, columns = $types, header = FALSE, auto_detect = FALSE, compression = 'none',
              hive_partitioning = FALSE, $options)
WHERE $condition
