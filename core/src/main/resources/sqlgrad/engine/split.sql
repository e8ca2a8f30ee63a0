UPDATE ${records} SET split = 'validation'
WHERE key IN (
  SELECT key FROM ${records}
  ORDER BY ${schema}.nn_random(${seed}, concat('split:', key))
  LIMIT ${held_out}
);
