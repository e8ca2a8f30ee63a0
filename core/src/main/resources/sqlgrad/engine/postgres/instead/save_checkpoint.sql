DO $save$ BEGIN PERFORM ${schema}.nn_save(${version}); END $save$;
