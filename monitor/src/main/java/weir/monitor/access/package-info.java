/** Who may use Weir: the tokens that it issues, and the sessions of browsers. */
@NullMarked
package weir.monitor.access;

import org.jspecify.annotations.NullMarked;
