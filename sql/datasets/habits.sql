-- Why the demo shop's customers come: each habit's share of the orders, and the store and the months
-- in which it is more common.
SELECT * FROM (VALUES
    ('breakfast', 0.07, NULL, 0, 0),
    ('pasta', 0.07, NULL, 0, 0),
    ('coffee', 0.04, 'Station', 0, 0),
    ('granola', 0.035, 'Old Town', 0, 0),
    ('baking', 0.035, NULL, 11, 12),
    ('salad', 0.025, NULL, 5, 8),
    ('tacos', 0.04, NULL, 0, 0),
    ('curry', 0.04, NULL, 0, 0),
    ('wine', 0.025, 'Old Town', 0, 0),
    ('fish', 0.025, 'Harbour', 0, 0),
    ('film', 0.03, 'Station', 0, 0),
    ('gin', 0.025, NULL, 0, 0),
    ('baby', 0.02, 'Online', 0, 0),
    ('soup', 0.025, NULL, 1, 3),
    ('barbecue', 0.025, 'Harbour', 6, 8),
    ('dessert', 0.02, NULL, 6, 8),
    ('mulled', 0.02, NULL, 11, 12)
) AS habits (habit, share, store, first_month, last_month)
