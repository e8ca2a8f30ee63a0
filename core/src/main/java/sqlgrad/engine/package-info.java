/** What a database must provide. */
@NullMarked
package sqlgrad.engine;

import org.jspecify.annotations.NullMarked;
