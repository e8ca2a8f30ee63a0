-- A retry of a command that had finished must not push out the version before.
 ${store/published.sql} IS NOT NULL AND NOT ${train/has_new_threshold.sql} AND NOT EXISTS (
  SELECT layer, parameter, slot, i, elements FROM ${tensors} WHERE version = ${version}
  EXCEPT SELECT layer, parameter, slot, i, elements FROM ${tensors} WHERE version = ${store/published.sql})
