/** The web page, and the JSON API under it. */
@NullMarked
package sqlgrad.cli.studio;

import org.jspecify.annotations.NullMarked;
