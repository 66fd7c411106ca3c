/** The JSON of the HTTP API and the command line. These names are a contract: add to them, never change them. */
@NullMarked
package weir.json;

import org.jspecify.annotations.NullMarked;
