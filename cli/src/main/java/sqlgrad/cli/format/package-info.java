/** Rows as a table, CSV or JSON. */
@NullMarked
package sqlgrad.cli.format;

import org.jspecify.annotations.NullMarked;
