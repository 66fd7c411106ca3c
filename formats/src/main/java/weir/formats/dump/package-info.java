/** Reads whatever files a user gives, and tells each one's format from its content. */
@NullMarked
package weir.formats.dump;

import org.jspecify.annotations.NullMarked;
