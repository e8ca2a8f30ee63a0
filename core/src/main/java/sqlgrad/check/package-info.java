/** Proving a database's arithmetic against the float64 reference. */
@NullMarked
package sqlgrad.check;

import org.jspecify.annotations.NullMarked;
