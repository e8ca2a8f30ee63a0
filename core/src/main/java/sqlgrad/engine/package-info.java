/** What a database must provide, and the stored tables that all of them share. */
@NullMarked
package sqlgrad.engine;

import org.jspecify.annotations.NullMarked;
