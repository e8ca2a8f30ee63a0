${load/is_mark.sql} OR lower(${text}) IN ('none', '–', '—')
