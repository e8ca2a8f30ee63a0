SELECT name ${binary} AS name, flag, type, sql_type, scope, resume, lowest, highest, choices ${binary} AS choices, requirement, limited, help FROM (VALUES
  ${options}
) AS options (name, flag, type, sql_type, scope, resume, lowest, highest, choices, requirement, limited, help)
