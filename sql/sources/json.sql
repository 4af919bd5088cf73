-- JSON files. Types come from every line, since a value past a sample would be rounded to fit.
-- Dates stay text unless they are in ISO form: DuckDB would guess the order of day and month.
SELECT * FROM read_json([$paths], sample_size = -1, union_by_name = TRUE, map_inference_threshold = -1,
                        field_appearance_threshold = 0, dateformat = '%Y-%m-%d', timestampformat = '%Y-%m-%d %H:%M:%S')
