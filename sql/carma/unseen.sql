-- The listed sets that were not frequent in this batch.
SELECT lattice.grp, lattice.items
FROM $lattice ANTI JOIN $found ON found.grp = lattice.grp AND found.items = lattice.items
