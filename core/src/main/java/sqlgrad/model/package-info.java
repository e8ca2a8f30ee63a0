/** The public API, which starts at {@link sqlgrad.model.Sqlgrad}. */
@NullMarked
package sqlgrad.model;

import org.jspecify.annotations.NullMarked;
