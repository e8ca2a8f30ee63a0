-- For the rest of this transaction. Preparing a row costs far more than the planner can know, so small tables are shared too.
SELECT set_config('max_parallel_workers_per_gather', CASE ${option_workers} WHEN 1 THEN 0 ELSE ${option_workers} END::text, TRUE)
WHERE ${option_workers} IS NOT NULL;
SELECT set_config(name, CASE name WHEN 'work_mem' THEN greatest(setting::integer, 16384) ELSE least(setting::integer, 64) END::text, TRUE)
FROM pg_settings WHERE name IN ('work_mem', 'min_parallel_table_scan_size');
