/** The JSON of a running Weir: its fabrics, pipeline, replays, incidents and logins. */
@NullMarked
package weir.server.json.operation;

import org.jspecify.annotations.NullMarked;
