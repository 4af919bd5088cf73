-- The counted candidates that reach their group's threshold.
SELECT counted.* FROM $counted JOIN $groups ON groups.grp = counted.grp WHERE counted.n >= groups.min_count
