-- An ancestor as an item. It carries its level, since names recur between levels.
$prefix || nullif(CAST($name AS VARCHAR), '')
