/** The JSON of routing advice, its checks, and other remedies. */
@NullMarked
package weir.json.advice;

import org.jspecify.annotations.NullMarked;
