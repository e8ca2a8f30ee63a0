CASE WHEN piece LIKE 'values (%' THEN regexp_replace(piece, ' "[^ ]*', ' <str>', 'g') ELSE piece END
