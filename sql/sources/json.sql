-- JSON files, with types taken from this many lines, or with -1 from all.
-- Dates stay text unless they are in ISO form: DuckDB would guess the order of day and month.
SELECT *
FROM read_json([$paths], sample_size = $sample, union_by_name = TRUE, compression = 'uncompressed',
               map_inference_threshold = -1, field_appearance_threshold = 0,
               dateformat = '%Y-%m-%d', timestampformat = '%Y-%m-%d %H:%M:%S')
