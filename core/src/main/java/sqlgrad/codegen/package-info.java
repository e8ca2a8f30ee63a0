/** What the engines' renderers share when they write a graph as SQL. */
@NullMarked
package sqlgrad.codegen;

import org.jspecify.annotations.NullMarked;
