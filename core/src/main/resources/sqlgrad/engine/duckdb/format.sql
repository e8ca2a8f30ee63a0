SELECT error('these models were stored by sqlgrad 0.1.0, and this script cannot migrate them. Run sqlgrad install')
FROM ${schema}.nn_format WHERE format = 1;
