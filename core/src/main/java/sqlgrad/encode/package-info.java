/** Columns and text into the examples that a network reads. */
@NullMarked
package sqlgrad.encode;

import org.jspecify.annotations.NullMarked;
