/** The settings that belong to each fabric. */
@NullMarked
package weir.monitor.settings;

import org.jspecify.annotations.NullMarked;
