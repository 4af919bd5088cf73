-- A remote file, whole.
SELECT content FROM read_blob($path)
