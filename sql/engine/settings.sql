-- The settings that the miner plans around, in the order of the fields of `Settings`.
SELECT current_setting('memory_limit') AS memory_limit,
       current_setting('threads') AS threads,
       current_setting('perfect_ht_threshold') AS array_bits,
       current_setting('lock_configuration') AS locked,
       current_setting('enable_external_access') AS reaches_files,
       current_setting('integer_division')
           OR current_setting('default_order') NOT ILIKE 'ASC%'
           OR current_setting('default_null_order') NOT ILIKE 'NULLS_LAST' AS has_odd_defaults,
       txid_current() AS transaction_id
