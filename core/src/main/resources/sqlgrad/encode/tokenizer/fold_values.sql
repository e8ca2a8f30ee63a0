CASE WHEN (piece LIKE 'values (%' OR piece LIKE 'in (%') AND piece NOT LIKE '% select %'
     THEN replace(regexp_replace(replace(piece, ' . ', chr(1)), ' "[^ \x01]*( |$)', ' <str>\1', 'g'), chr(1), ' . ')
     ELSE piece END
