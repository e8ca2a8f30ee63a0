-- Each ramp runs through the point where its line is 0, and reaches about a million on either side.
SELECT if(scale = 0, -1, zero - reach) AS start, if(scale = 0, 1, zero + reach) AS stop,
       if(scale = 0, shift, -scale * reach) AS low, if(scale = 0, shift, scale * reach) AS high,
       if(${is_imputed}, (substitute - center) * scale + shift, typical) AS blank, typical
FROM (
  SELECT *, center - shift / scale AS zero, 1048576 / abs(scale) AS reach, if(${is_centred}, shift, 0) AS typical
  FROM (
    SELECT unnest(centers)::DOUBLE AS center, unnest(scales)::DOUBLE AS scale, unnest(shifts)::DOUBLE AS shift, unnest(substitutes)::DOUBLE AS substitute
    FROM (
      ${lines}
    )
  )
)
