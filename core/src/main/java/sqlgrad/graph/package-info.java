/** Matrix expressions, their derivatives and their rewrites. Nothing here knows SQL. */
@NullMarked
package sqlgrad.graph;

import org.jspecify.annotations.NullMarked;
