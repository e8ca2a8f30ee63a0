/** Finding the unusual statements in a query log. */
@NullMarked
package sqlgrad.audit;

import org.jspecify.annotations.NullMarked;
