/** Networks that were trained elsewhere, read from ONNX files into the rows of a model. */
@NullMarked
package sqlgrad.onnx;

import org.jspecify.annotations.NullMarked;
