-- A resumed run goes on from an interrupted one, or else from the published version.
UPDATE ${schema}.nn_version SET parent = coalesce(
  (SELECT max(version) FROM (
    ${store/unfinished.sql}
  ) AS interrupted),
  CASE WHEN ${option_replace} = FALSE THEN ${store/published.sql} END)
WHERE version = ${version};
