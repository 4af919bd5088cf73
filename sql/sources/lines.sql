-- The lines of a text file that hold more than padding.
SELECT $line AS line
FROM read_csv($path, columns = {'line': 'VARCHAR'}, header = FALSE, auto_detect = FALSE, compression = 'none',
              hive_partitioning = FALSE, quote = '', escape = '', $options)
WHERE (line >= '0' AND line < ':') OR (line >= 'A' AND line < '{') OR ltrim(line, $padding) <> ''
