/** Files into tables, and the sources that commands read. */
@NullMarked
package sqlgrad.load;

import org.jspecify.annotations.NullMarked;
