floor(x * ${score/digits.sql}) / ${score/digits.sql}
