concat('model "', ${model}, '" has had ', ${steps}, ' steps in ', (SELECT count(*) FROM ${schema}.nn_version_epoch WHERE version = ${version}),
       ' epochs. With --resume, --epochs and --steps count those too, so ask for more.')
