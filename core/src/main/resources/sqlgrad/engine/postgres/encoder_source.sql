-- The text of a routine that encodes a row as one version does. The planner calls the first functions once, and keeps the results.

CREATE OR REPLACE FUNCTION nn_feature_at(wanted integer, place integer) RETURNS nn_version_feature LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  f nn_version_feature := (SELECT own FROM nn_version_feature AS own WHERE version = wanted AND kind <> 'unused' AND first = place);
BEGIN
  f.categories := f.categories || '{}'; -- Joining nothing to a list takes it out of TOAST.
  f.folded := f.folded || '{}';
  RETURN f;
END $$;

CREATE OR REPLACE FUNCTION nn_statistic_at(wanted integer, place integer) RETURNS nn_version_input LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  s nn_version_input := (SELECT own FROM nn_version_input AS own WHERE version = wanted AND j = place);
BEGIN
  s.entries := s.entries || s.fold_entries || '{}';
  s.fold_entries := NULL;
  RETURN s;
END $$;

-- Where the ramps of some roles of a raw number begin and end.
CREATE OR REPLACE FUNCTION nn_knots(wanted integer, place integer, roles text[]) RETURNS float8[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
BEGIN
  RETURN ARRAY(SELECT DISTINCT unnest(ARRAY[start, stop]) FROM nn_version_input WHERE version = wanted AND raw = place AND role = ANY (roles) ORDER BY 1);
END $$;

-- A raw number's inputs when it is each of these.
CREATE OR REPLACE FUNCTION nn_inputs_at(wanted integer, place integer, xs float8[]) RETURNS nn_vector[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
BEGIN
  RETURN ARRAY(
    WITH own AS MATERIALIZED (SELECT * FROM nn_version_input WHERE version = wanted AND raw = place AND statistic IS NULL ORDER BY j)
    SELECT nn_pack(ARRAY(SELECT ${encode/ramp.sql} FROM own AS s)) FROM unnest(xs) AS x);
END $$;

CREATE OR REPLACE FUNCTION nn_rises(inputs nn_vector[]) RETURNS nn_vector[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT nn_flush_to_zero(nn_minus(unnest(inputs[2:]), unnest(inputs[:cardinality(inputs) - 1])), nn_underflow_guard(nn_length(inputs[1]))));

-- NULL if the version would not gain by one. A category looks its inputs up, and a number's lie on a line between those of two knots.
CREATE OR REPLACE FUNCTION nn_encoder_source(wanted integer) RETURNS text LANGUAGE sql STABLE AS $body$
  WITH parts AS (
    SELECT *, format('@.nn_knots(%s, %s, ''{bin,trend,category}'')', wanted, raw) AS knots, format('@.nn_feature_at(%s, %s)', wanted, raw - part) AS feature,
           cardinality(nn_knots(wanted, raw, '{bin,trend,category}')) AS count,
           EXISTS (SELECT FROM nn_version_input AS i WHERE version = wanted AND i.raw = p.raw AND statistic IS NULL) AS has_inputs,
           EXISTS (SELECT FROM nn_version_input AS i WHERE version = wanted AND p.raw IN (i.raw, other_raw) AND statistic > 0) AS is_key
    FROM (${encode/parts.sql}) AS p
  ),
  steps (place, variable, piece) AS (
    SELECT raw, concat(
        format('x%s float8 := coalesce(numbers[%s], @.nn_place((%s).categories, texts[%2$s]), @.nn_read_cell(%3$s, texts[%2$s]));', raw, place, feature),
        CASE WHEN kind <> 'category' THEN format($sql$ v%1$s float8 := nullif(${raw_part}, 'NaN'); k%1$s integer := width_bucket(v%1$s, %4$s);$sql$, raw, kind, part, knots)
             ELSE format(' v%1$s ALIAS FOR x%1$s;', raw) END,
        CASE WHEN is_key THEN format($sql$ c%1$s float8 := ${cell};$sql$, raw, kind, format('@.nn_knots(%s, %s, ''{bin}'')', wanted, raw)) END),
      CASE WHEN has_inputs THEN format(CASE kind
        WHEN 'category' THEN '(@.nn_inputs_at(%1$s, %2$s, %3$s || ''{-2,NULL}''))[CASE WHEN v%2$s IS NULL THEN %4$s + 2 ELSE coalesce(array_position(%3$s, v%2$s), %4$s + 1) END]'
        ELSE 'CASE WHEN k%2$s BETWEEN 1 AND %4$s - 1 THEN @.nn_plus((@.nn_inputs_at(%1$s, %2$s, %3$s))[k%2$s], @.nn_times((@.nn_rises(@.nn_inputs_at(%1$s, %2$s, %3$s)))[k%2$s],
                @.nn_fill((v%2$s - (%3$s)[k%2$s]) / ((%3$s)[k%2$s + 1] - (%3$s)[k%2$s]), @.nn_length((@.nn_inputs_at(%1$s, %2$s, ''{0}''))[1]))))
              ELSE (@.nn_inputs_at(%1$s, %2$s, ''{-Infinity,Infinity,NULL}''))[coalesce(sign(k%2$s)::integer + 1, 3)] END' END, wanted, raw, knots, count) END
    FROM parts
  ),
  statistics AS (
    SELECT string_agg(format($sql$p%1$s bigint := ${probe}; g%1$s float8 := ${gap};$sql$, j, statistic, raw, coalesce('c' || other_raw, 'NULL'),
                             format('(@.nn_statistic_at(%s, %s))', wanted, j)), E'\n' ORDER BY j) AS variables,
           '@.nn_pack(ARRAY[' || string_agg(format($sql$${statistic_ramp}$sql$, j, start, stop, low, high, blank), ', ' ORDER BY j) || '])' AS piece
    FROM nn_version_input WHERE version = wanted AND statistic > 0
  ),
  pieces AS (SELECT place, piece FROM steps WHERE piece IS NOT NULL UNION ALL SELECT NULL, piece FROM statistics WHERE piece IS NOT NULL)
  SELECT format(E'DECLARE\n%s\n%s\nBEGIN\nRETURN CASE WHEN stamp = @.nn_planned_stamp(''encoder'', %s) THEN %s%s END;\nEND', (SELECT string_agg(variable, E'\n' ORDER BY place) FROM steps), (SELECT variables FROM statistics), wanted,
                repeat('@.nn_join(', count(*)::integer - 1), string_agg(piece || CASE WHEN place IS DISTINCT FROM (SELECT min(place) FROM pieces) THEN ')' ELSE '' END, E',\n' ORDER BY place))
  FROM pieces
  HAVING (SELECT sum(width) <= 200 AND bool_and(kind NOT IN ('vector', 'text')) FROM nn_version_feature WHERE version = wanted AND kind <> 'unused')
     AND NOT EXISTS (SELECT FROM nn_version_input WHERE version = wanted AND role = 'linear')
$body$;
