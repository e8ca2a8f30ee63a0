/** The command line: one small class for each command. */
@NullMarked
package sqlgrad.cli;

import org.jspecify.annotations.NullMarked;
