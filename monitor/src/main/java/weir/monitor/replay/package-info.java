/** Recordings that play through Kafka as fabrics of their own, and stored periods that leave as traces. */
@NullMarked
package weir.monitor.replay;

import org.jspecify.annotations.NullMarked;
