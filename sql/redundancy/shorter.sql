-- Pairs of sides, the second one item short of the first. The lists confirm what the keys suggest.
SELECT member.whole AS longer, shorter.key AS shorter
FROM $members AS member
JOIN $sides AS shorter ON shorter.key = xor(member.whole, member.code)
JOIN $sides AS longer ON longer.key = member.whole
WHERE shorter.grp = longer.grp AND shorter.items = list_filter(longer.items, lambda one: one <> member.item)
