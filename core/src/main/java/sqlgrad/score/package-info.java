/** Predictions, scoring views, evaluation and explanation. */
@NullMarked
package sqlgrad.score;

import org.jspecify.annotations.NullMarked;
