-- Ranks tokens by their cosine with a weighted sum of some tokens' vectors.
CREATE OR REPLACE FUNCTION nn_nearest(model text, words text[], signs integer[], min_freq bigint)
RETURNS TABLE (token text, freq bigint, cosine real) LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  labels text[] := nn_labels(v.version);
  vectors nn_matrix := (nn_weights(v.version))[1];
  aim nn_vector := nn_fill(0, nn_length(vectors[1]));
  chosen integer[];
BEGIN
  FOR k IN 1 .. cardinality(words) LOOP
    chosen[k] := coalesce(array_position(labels, words[k]), array_position(labels, lower(words[k])));
    IF chosen[k] IS NULL THEN
      RAISE '"%" is not in the vocabulary', coalesce(words[k], 'NULL');
    END IF;
    aim := CASE WHEN signs[k] > 0 THEN nn_plus(aim, vectors[chosen[k]]) ELSE nn_minus(aim, vectors[chosen[k]]) END;
  END LOOP;
  RETURN QUERY
  SELECT label::text, l.freq,
         (nn_dot(vectors[id + 1], aim) / nullif(sqrt(nn_dot(vectors[id + 1], vectors[id + 1]) * nn_dot(aim, aim)), 0))::real
  FROM nn_version_label AS l
  WHERE version = v.version AND id > 2 AND id + 1 <> ALL (chosen) AND l.freq >= coalesce(min_freq, 1)
  ORDER BY 3 DESC NULLS LAST, id;
END $$;

CREATE OR REPLACE FUNCTION nn_neighbors(model text, token text, min_freq bigint DEFAULT 1)
RETURNS TABLE (token text, freq bigint, cosine real) LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS 'SELECT * FROM nn_nearest(model, ARRAY[$2], ARRAY[1], min_freq)';

CREATE OR REPLACE FUNCTION nn_analogy(model text, a text, b text, c text, min_freq bigint DEFAULT 1)
RETURNS TABLE (token text, freq bigint, cosine real) LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS 'SELECT * FROM nn_nearest(model, ARRAY[a, b, c], ARRAY[-1, 1, 1], min_freq)';
