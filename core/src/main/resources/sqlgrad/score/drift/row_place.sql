row_number() OVER ()
