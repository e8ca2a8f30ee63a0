/** Files into tables, and columns into the examples that a network reads. */
@NullMarked
package sqlgrad.data;

import org.jspecify.annotations.NullMarked;
