greatest(1, current_setting('max_parallel_workers_per_gather')::integer)
