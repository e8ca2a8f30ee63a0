-- The defaults that do not depend on the data.
SELECT * FROM (VALUES
  ('seed', '1'),
  ('activation', 'relu'),
  ('arch', CASE WHEN ${option_text} IS NOT NULL THEN 'window' END),
  ('context', CASE WHEN ${option_arch} = 'transformer' THEN '64' WHEN ${option_text} IS NOT NULL THEN '8' END),
  ('embedding', CASE WHEN ${option_arch} = 'transformer' THEN '64' WHEN ${option_text} IS NOT NULL THEN '32' END),
  ('layers', CASE WHEN ${option_arch} = 'transformer' THEN '2' END),
  ('heads', CASE WHEN ${option_arch} = 'transformer' THEN CASE WHEN ${option_embedding} % 4 > 0 THEN '1' ELSE '4' END END)
) AS defaults (name, value)
