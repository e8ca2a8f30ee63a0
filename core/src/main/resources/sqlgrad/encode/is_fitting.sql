(${parent} IS NULL OR (${encoding} = 'vector' AND ${steps} = 0))
