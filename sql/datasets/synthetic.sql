-- Baskets of loose items with Zipf popularity, some of which also hold most of a planted bundle.
-- A power of a uniform draw gives rank r a chance near 1 / r. Ranks are then scattered over the item
-- numbers, so that a number says nothing of popularity.
WITH basket AS (
    SELECT range AS tid, hash(xor(hash(range), hash(CAST($seed AS BIGINT) + 1))) >> 8 AS h FROM range($baskets)
),
loose AS (
    SELECT tid, h,
           unnest(range(1 + CAST(h AS BIGINT) % $loose_items + CAST(h AS BIGINT) // $loose_items % ($loose_items + 1))) AS slot
    FROM basket
),
chosen AS (
    SELECT tid, h, CAST(floor(pow($bundles + 1, hash(h + 99) % 1000000007 / 1000000007)) AS BIGINT) AS bundle
    FROM basket
    WHERE hash(h + 98) % 1000 < 1000 * $bundle_share
),
bundled AS (
    SELECT tid, h, bundle, unnest(range(2 + CAST(hash(bundle) % 4 AS BIGINT))) AS slot FROM chosen
),
lines AS (
    SELECT tid, CAST(floor(pow($items + 1, hash(h + 100 + CAST(slot AS UBIGINT)) % 1000000007 / 1000000007)) AS INT) AS rank
    FROM loose
    UNION
    SELECT tid, 1 + CAST(hash(bundle * 8 + slot) % $items AS INT)
    FROM bundled
    WHERE hash(h + 50 + CAST(slot AS UBIGINT)) % 100 < 90
)
SELECT CAST(tid + 1 AS INT) AS tid, CAST(1 + CAST(rank AS BIGINT) * 2654435761 % $items AS INT) AS item
FROM lines
ORDER BY tid, item
