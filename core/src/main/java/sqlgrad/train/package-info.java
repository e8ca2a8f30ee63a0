/** A training run: its phases, which are shared SQL, and its loop. */
@NullMarked
package sqlgrad.train;

import org.jspecify.annotations.NullMarked;
