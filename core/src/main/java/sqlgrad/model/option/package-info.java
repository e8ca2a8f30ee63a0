/** What a caller may ask for, and within which limits. Every other package may read these. */
@NullMarked
package sqlgrad.model.option;

import org.jspecify.annotations.NullMarked;
