-- For one basket, the first k items that it lacks, each at its best place.
SELECT row_number() OVER (PARTITION BY _grp ORDER BY min(place)) AS "rank", min(place) AS place
FROM $offers
WHERE NOT list_contains($basket, CAST(item AS TEXT))
GROUP BY _grp, item
QUALIFY "rank" <= $k
