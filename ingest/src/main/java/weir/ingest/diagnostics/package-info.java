/** Signals and serials from files or from UFM, beside a source that gives only counters. */
@NullMarked
package weir.ingest.diagnostics;

import org.jspecify.annotations.NullMarked;
