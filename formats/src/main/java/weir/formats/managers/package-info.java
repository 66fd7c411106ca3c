/** What tools print of the subnet managers. */
@NullMarked
package weir.formats.managers;

import org.jspecify.annotations.NullMarked;
