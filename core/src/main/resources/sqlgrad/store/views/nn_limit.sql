SELECT name ${binary} AS name, things, most FROM (VALUES
  ${limits}
) AS limits (name, things, most)
