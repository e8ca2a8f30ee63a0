/** SQL Server, where a matrix is rows of {@code (i, j, value)} and a product is a join. */
@NullMarked
package sqlgrad.engine.sqlserver;

import org.jspecify.annotations.NullMarked;
