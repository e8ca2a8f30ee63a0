SELECT 'The run ended with the weights that are published, so nothing changes.' AS message
