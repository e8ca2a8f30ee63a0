-- A row's cells become a network's input here, in loops, since a correlated subquery would forbid a parallel scan.
DO $$
BEGIN
  IF to_regtype('nn_numbers') IS NULL THEN
    -- For arrays of arrays of any length.
    CREATE DOMAIN nn_numbers AS float8[];
    CREATE DOMAIN nn_texts AS text[];
  END IF;
END $$;

-- How a version encodes a row, as arrays. The inputs that are a raw number's bins or categories are its run, if there are several. The others are loose.
CREATE OR REPLACE FUNCTION nn_encoder(
  wanted integer, takes_routine boolean DEFAULT TRUE,
  OUT slot integer, OUT stamp bigint, -- If it has a routine of its own, the rest is left out.
  OUT features nn_version_feature[], OUT pieces bigint[],
  -- For each raw number of a single value. The knots are the starts of its run, and the stop of its last bin.
  OUT places integer[], OUT kinds text[], OUT parts integer[], OUT categories nn_texts[], OUT knots nn_numbers[],
  -- For each run.
  OUT run_raws integer[], OUT run_starts integer[], OUT run_ends integer[],
  -- For each input. The gaps of the statistics count as more raw numbers, after those of the vectors.
  OUT raws integer[], OUT starts float8[], OUT stops float8[], OUT lows float8[], OUT highs float8[], OUT blanks float8[], OUT loose integer[],
  -- For each statistic.
  OUT statistics integer[], OUT key_raws integer[], OUT other_raws integer[], OUT salts bigint[], OUT entries bigint[]
) LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  f nn_version_feature;
  run record;
BEGIN
  slot := CASE WHEN takes_routine THEN nn_routine_slot('encoder', wanted) END;
  IF slot IS NOT NULL THEN
    stamp := nn_stamp('encoder', wanted);
    IF nn_compiled_inputs(slot, stamp, NULL, NULL, 0) IS NOT NULL THEN
      RETURN;
    END IF;
    slot := NULL;
  END IF;

  FOR f IN SELECT * FROM nn_version_feature WHERE version = wanted AND kind NOT IN ('unused', 'vector') ORDER BY first LOOP
    pieces := coalesce(pieces, nullif(f.pieces || '{}', '{}')); -- Joining nothing to a list takes it out of TOAST.
    f.pieces := NULL;
    features := features || f;
    FOR part IN 0 .. f.width - 1 LOOP
      places := places || cardinality(features);
      kinds := kinds || f.kind::text;
      parts := parts || part;
      categories[f.first + part] := f.categories || '{}';
    END LOOP;
  END LOOP;

  FOR run IN
    SELECT raw, min(j) + 1 AS first, max(j) + 1 AS last, array_remove(array_agg(start ORDER BY j) || max(stop) FILTER (WHERE role = 'bin'), NULL) AS edges
    FROM nn_version_input WHERE version = wanted AND role IN ('bin', 'category') GROUP BY raw
  LOOP
    knots[run.raw] := run.edges;
    CONTINUE WHEN run.first = run.last;
    run_raws := run_raws || run.raw;
    run_starts := run_starts || run.first;
    run_ends := run_ends || run.last;
  END LOOP;

  SELECT array_agg(coalesce(all_raws + statistic, raw)), array_agg(start), array_agg(stop), array_agg(low), array_agg(high), array_agg(blank),
         array_agg(j + 1) FILTER (WHERE role NOT IN ('bin', 'category') OR (raw = ANY (run_raws)) IS NOT TRUE),
         array_agg(statistic) FILTER (WHERE statistic > 0), array_agg(raw) FILTER (WHERE statistic > 0),
         array_agg(other_raw) FILTER (WHERE statistic > 0), array_agg(salt) FILTER (WHERE statistic > 0)
  INTO raws, starts, stops, lows, highs, blanks, loose, statistics, key_raws, other_raws, salts
  FROM (SELECT *, (SELECT sum(width) FROM nn_version_feature WHERE version = wanted AND kind <> 'unused') AS all_raws
        FROM nn_version_input WHERE version = wanted ORDER BY j) AS inputs;
  entries := ARRAY(SELECT unnest(i.entries || fold_entries) FROM (SELECT * FROM nn_version_input WHERE version = wanted AND statistic > 0 ORDER BY j) AS i);
END $$;

-- These two are SQL, since a PL/pgSQL function would copy the whole lookup table for each row.
CREATE OR REPLACE FUNCTION nn_gaps(nn_entries bigint[], probes bigint[]) RETURNS float8[] IMMUTABLE STRICT PARALLEL SAFE
RETURN ARRAY(SELECT ${encode/lookup/gap.sql} FROM (SELECT unnest(probes) AS nn_probe) AS each_probe);

CREATE OR REPLACE FUNCTION nn_piece_ids(pieces bigint[], features nn_version_feature[], texts varchar[]) RETURNS float8[] STABLE STRICT PARALLEL SAFE
RETURN ARRAY(
  SELECT DISTINCT id::float8 FROM (
    SELECT nn_look_up(nn_piece_ids.pieces, probe) AS id
    FROM (SELECT nn_probe(0, 0, nn_salted(f.salt, unnest(nn_text_pieces(texts[f.ordinality]))), NULL) AS probe
          FROM unnest(features) WITH ORDINALITY AS f WHERE kind = 'text' OFFSET 0) AS probes OFFSET 0
  ) AS ids WHERE id IS NOT NULL ORDER BY 1 LIMIT 8000);

-- A SET clause would cost as much as the work of these, so they name the schema.
DO $install$ BEGIN PERFORM nn_define($home$
${row_encoder}
$home$); END $install$;
