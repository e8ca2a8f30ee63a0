SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM ${usable_rows} AS r LEFT JOIN ${copies} AS copies ON copied = fingerprint
