/** DuckDB: a matrix is one list of lists, and a run of steps is one recursive query. */
@NullMarked
package sqlgrad.engine.duckdb;

import org.jspecify.annotations.NullMarked;
