CREATE OR REPLACE FUNCTION nn_read_cell(f nn_version_feature, cell varchar) RETURNS float8 LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
BEGIN
  RETURN ${read_text};
END $$;

CREATE OR REPLACE FUNCTION nn_raw_numbers(
  features nn_version_feature[], places integer[], kinds text[], parts integer[], categories nn_texts[], numbers float8[], texts varchar[]
) RETURNS float8[] LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000 AS $$
DECLARE
  nn_raw float8[] := '{}';
  x float8;
BEGIN
  FOR r IN 1 .. coalesce(cardinality(places), 0) LOOP
    x := coalesce(numbers[places[r]], ${schema}.nn_place(categories[r], texts[places[r]]), ${schema}.nn_read_cell(features[places[r]], texts[places[r]]));
    nn_raw[r] := CASE WHEN parts[r] = 0 AND abs(x) BETWEEN 1e-150 AND 1e13 THEN x ELSE
      ${raw_part} END;
  END LOOP;
  RETURN nn_raw;
END $$;

CREATE OR REPLACE FUNCTION nn_locate(kinds text[], knots nn_numbers[], nn_raw float8[]) RETURNS float8[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 1000 AS $$
DECLARE
  nn_cell float8[];
BEGIN
  FOR r IN 1 .. cardinality(kinds) LOOP
    nn_cell[r] :=
      ${cell};
  END LOOP;
  RETURN nn_cell;
END $$;

CREATE OR REPLACE FUNCTION nn_probes(
  statistics integer[], key_raws integer[], other_raws integer[], salts bigint[], nn_raw float8[], nn_cell float8[], nn_own_fold bigint
) RETURNS bigint[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
  probes bigint[];
BEGIN
  FOR j IN 1 .. cardinality(statistics) LOOP
    probes[j] := ${encode/lookup/row_probe.sql};
  END LOOP;
  RETURN probes;
END $$;

-- Of a run, only one ramp is worked out. The bins below it are high, and all others low.
CREATE OR REPLACE FUNCTION nn_ramps(
  knots nn_numbers[], run_raws integer[], run_starts integer[], run_ends integer[], loose integer[],
  raws integer[], starts float8[], stops float8[], lows float8[], highs float8[], blanks float8[], nn_raw float8[]
) RETURNS float8[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 1000 AS $$
DECLARE
  input float8[] := coalesce(lows, '{}');
  x float8;
  j integer;
BEGIN
  FOR k IN 1 .. coalesce(cardinality(run_raws), 0) LOOP
    x := nullif(nn_raw[run_raws[k]], 'NaN');
    j := least(run_starts[k] + greatest(0, width_bucket(x, knots[run_raws[k]]) - 1), run_ends[k]);
    IF x IS NULL THEN
      FOR i IN run_starts[k] .. run_ends[k] LOOP
        input[i] := blanks[i];
      END LOOP;
    ELSIF starts[j] < stops[j] THEN
      FOR i IN run_starts[k] .. j - 1 LOOP
        input[i] := highs[i];
      END LOOP;
    END IF;
    input[j] := ${encode/ramp.sql};
  END LOOP;
  FOREACH j IN ARRAY coalesce(loose, '{}') LOOP
    x := nn_raw[raws[j]];
    input[j] := ${encode/ramp.sql};
  END LOOP;
  RETURN input;
END $$
