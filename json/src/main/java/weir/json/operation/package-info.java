/** The JSON of a running Weir: its fabrics, pipeline, replays, incidents and logins. */
@NullMarked
package weir.json.operation;

import org.jspecify.annotations.NullMarked;
