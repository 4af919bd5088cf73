-- The settings that the miner plans around.
SELECT current_setting('memory_limit'), current_setting('threads'),
       current_setting('perfect_ht_threshold'), current_setting('lock_configuration')
