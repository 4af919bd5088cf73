-- The commonest items, under the names that people are shown.
SELECT commonest.item, labels.label, commonest.n
FROM $commonest LEFT JOIN $labels ON labels.item = commonest.item
ORDER BY commonest.n DESC, commonest.item
