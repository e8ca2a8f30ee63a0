-- The engine has no setting that lasts for one transaction alone.
SELECT 1;
