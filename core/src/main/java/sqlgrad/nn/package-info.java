/** Layers, losses and optimisers, each written once, forward only. */
@NullMarked
package sqlgrad.nn;

import org.jspecify.annotations.NullMarked;
