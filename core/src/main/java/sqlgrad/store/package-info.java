/** The stored tables: their schema, their migration, and export and import. */
@NullMarked
package sqlgrad.store;

import org.jspecify.annotations.NullMarked;
