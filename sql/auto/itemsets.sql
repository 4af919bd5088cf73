-- The itemsets of a level that holds each as a prefix and a last item.
SELECT grp, list_sort(list_append(stem, item)) AS items, n, $keys FROM $level
