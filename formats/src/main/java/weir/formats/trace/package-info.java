/** Traces: a whole run or period in one file, made of the messages that Kafka carries. See {@code docs/traces.md}. */
@NullMarked
package weir.formats.trace;

import org.jspecify.annotations.NullMarked;
