/** SQL as values, and the connection that runs it. The only package that quotes. */
@NullMarked
package sqlgrad.sql;

import org.jspecify.annotations.NullMarked;
