/** What each tool's or device's counters mean. A profile is a file in the resources of this package. */
@NullMarked
package weir.formats.profiles;

import org.jspecify.annotations.NullMarked;
