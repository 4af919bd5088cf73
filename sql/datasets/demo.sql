-- A year of orders in an invented shop. Chance comes from MD5, which no DuckDB version changes: each
-- order, habit and product has a number, and their product modulo a prime is one draw.
WITH seeds AS (
    SELECT range AS place, CAST('0x' || substr(md5(CAST(range AS VARCHAR)), 1, 7) AS BIGINT) AS seed
    FROM range(4000)
),
orders AS (
    SELECT 10001 + place AS order_id, seed,
           TIMESTAMP '2025-01-01 08:00:00' + to_days(CAST(place * 365 // 4000 AS INT))
               + to_minutes(place * 365 % 4000 * 720 // 4000) AS ordered_at,
           CASE WHEN seed % 100 < 35 THEN 'Old Town' WHEN seed % 100 < 62 THEN 'Station'
                WHEN seed % 100 < 85 THEN 'Harbour' ELSE 'Online' END AS store,
           1 + seed % 900 AS customer_id,
           seed % 331 = 0 AS is_wholesale,
           seed % 331 BETWEEN 1 AND 5 AS is_return,
           CASE WHEN seed % 331 = 0 THEN 0.14 ELSE (1 + seed % 7) / 900 END AS appetite
    FROM seeds
),
products AS (
    SELECT *, CAST('0x' || substr(md5(product), 1, 7) AS BIGINT) AS seed FROM $products
),
habits AS (
    SELECT *, CAST('0x' || substr(md5(upper(habit)), 1, 7) AS BIGINT) AS seed,
           1 << row_number() OVER (ORDER BY habit) AS flag
    FROM $habits
),
errands AS (
    SELECT order_id, bit_or(habits.flag) AS reasons
    FROM orders CROSS JOIN habits
    WHERE NOT is_return AND orders.seed * habits.seed % 1000003 / 1000003 < share
        * CASE WHEN habits.store = orders.store THEN 3 ELSE 1 END
        * CASE WHEN month(ordered_at) BETWEEN first_month AND last_month THEN 4
               WHEN first_month > 0 THEN 0.5 ELSE 1 END
    GROUP BY order_id
),
visits AS MATERIALIZED (
    SELECT order_id, seed, appetite, reasons FROM orders LEFT JOIN errands USING (order_id)
),
shelves AS MATERIALIZED (
    SELECT products.seed, CAST(weight AS DOUBLE) AS weight, CAST(chance AS DOUBLE) AS chance, flag
    FROM products LEFT JOIN habits USING (habit)
),
picks AS (
    SELECT order_id, shelves.seed
    FROM visits CROSS JOIN shelves
    WHERE visits.seed * shelves.seed % 1000003 / 1000003
        < CASE WHEN (reasons & flag) > 0 THEN chance ELSE appetite * weight END
),
lines AS (
    SELECT order_id, ordered_at, store, customer_id, code, product, category, price,
           CASE WHEN is_return THEN -1
                WHEN is_wholesale THEN 12 * (1 + orders.seed * products.seed % 4)
                ELSE greatest(1, orders.seed * products.seed % 999983 % 10 - 6) END AS quantity
    FROM picks JOIN orders USING (order_id) JOIN products ON products.seed = picks.seed
    UNION ALL
    SELECT order_id, ordered_at, store, customer_id, 'POST', 'POSTAGE', 'postage', 3.95, 1
    FROM orders
    WHERE store = 'Online' AND NOT is_return
)
SELECT order_id, ordered_at, store, customer_id, code, product, category, quantity,
       CAST(price AS DOUBLE) AS price
FROM lines
ORDER BY order_id, code
