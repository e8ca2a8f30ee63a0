/** PostgreSQL: a matrix is an array of vectors, and PL/pgSQL loops over the layer rows. */
@NullMarked
package sqlgrad.engine.postgres;

import org.jspecify.annotations.NullMarked;
