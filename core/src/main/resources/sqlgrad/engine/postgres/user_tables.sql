-- The tables that this transaction has touched, since each stays locked until it ends.
CREATE OR REPLACE FUNCTION nn_tables_read() RETURNS SETOF oid LANGUAGE sql
AS 'SELECT relation FROM pg_catalog.pg_locks WHERE pid = pg_catalog.pg_backend_pid() AND relation IS NOT NULL';

-- A table with its partitions and the tables that inherit from it.
CREATE OR REPLACE FUNCTION nn_descendants(root regclass) RETURNS SETOF oid LANGUAGE sql STABLE AS $$
  WITH RECURSIVE family (member) AS (SELECT root::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member)
  SELECT member FROM family
$$;

CREATE OR REPLACE FUNCTION nn_was_read(root regclass) RETURNS boolean
RETURN EXISTS (SELECT nn_descendants(root) INTERSECT SELECT nn_tables_read());

-- DELETE lets readers go on with the old rows, where TRUNCATE would block them or show them none.
CREATE OR REPLACE FUNCTION nn_empty(root regclass) RETURNS void LANGUAGE plpgsql ${settings} AS $$
DECLARE
  cascading pg_constraint := (
    SELECT c FROM pg_constraint AS c
    WHERE confrelid IN (SELECT nn_descendants(root)) AND conrelid NOT IN (SELECT nn_descendants(root)) AND confdeltype IN ('c', 'n', 'd')
    LIMIT 1);
BEGIN
  IF cascading.oid IS NOT NULL THEN
    RAISE 'replacing the rows of % would change those of %, through its foreign key %', root, cascading.conrelid::regclass, cascading.conname;
  END IF;
  IF (SELECT relkind <> 'f' FROM pg_class WHERE oid = root) THEN
    EXECUTE format('LOCK TABLE %s IN EXCLUSIVE MODE', root); -- Two writers must not each add their rows.
  END IF;
  BEGIN
    -- DELETE would leave the rows that a policy hides.
    EXECUTE format(CASE WHEN row_security_active(root) THEN 'TRUNCATE %s' ELSE 'DELETE FROM %s' END, root);
  EXCEPTION WHEN object_not_in_prerequisite_state THEN
    EXECUTE format('TRUNCATE %s', root); -- It is published for replication, and has no key.
  END;
END $$;

-- A copy has none of its source's policies. So where there are any, only the copy's owner may read it.
CREATE OR REPLACE FUNCTION nn_protect_copy(copy regclass) RETURNS void LANGUAGE plpgsql ${settings} AS $$
BEGIN
  IF EXISTS (SELECT FROM pg_class WHERE oid IN (SELECT nn_tables_read()) AND relrowsecurity) THEN
    PERFORM nn_revoke_default_grants(copy, '{}');
  END IF;
END $$;
