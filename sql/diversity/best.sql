-- The best rule that is left in each scope.
SELECT min(place) AS place FROM $open GROUP BY scope
