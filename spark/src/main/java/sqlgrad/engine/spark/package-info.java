/**
 * Spark: users' rows stay on the workers, and a step is one data-parallel statement. Spark has no
 * transactions, so the stored tables are edited in a DuckDB in memory and committed as Parquet.
 */
@NullMarked
package sqlgrad.engine.spark;

import org.jspecify.annotations.NullMarked;
