-- A basket of this batch that an earlier batch had too.
SELECT earlier.tid FROM $earlier SEMI JOIN $lines ON lines.tid = earlier.tid LIMIT 1
