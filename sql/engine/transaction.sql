-- Two statements get the same number only inside an open transaction.
SELECT txid_current() AS transaction_id
