-- Parquet files, whose columns are matched by name.
SELECT * FROM read_parquet([$paths], union_by_name = $by_name)
