/** Jobs' accounts. */
@NullMarked
package weir.json.accounts;

import org.jspecify.annotations.NullMarked;
