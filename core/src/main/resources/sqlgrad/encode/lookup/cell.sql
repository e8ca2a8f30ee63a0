-- A category is its own cell, and a number has one of 128 by where it lies among its bins. The odd offset keeps round
-- numbers off the borders, where engines might round them differently.
CASE WHEN ${f_kind} = 'category' THEN ${x}
     WHEN ${x} < 1e308 OR -${x} < 1e308 THEN floor(128 * ${position} + 0.4871) END
