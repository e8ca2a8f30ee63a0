-- Two uniform draws make one normal one (Box and Muller).
CASE WHEN deviation > 0
     THEN deviation
       * sqrt(-2 * ln(${schema}.nn_random(${option_seed}, tensor || ':' || i || ':' || j || ':radius')))
       * cos(2 * pi() * ${schema}.nn_random(${option_seed}, tensor || ':' || i || ':' || j || ':angle'))
     ELSE mean END
