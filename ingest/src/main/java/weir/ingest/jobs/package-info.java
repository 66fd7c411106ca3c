/** Adds the jobs of any {@link weir.fabric.sweep.JobSource} to a collector's sweeps. */
@NullMarked
package weir.ingest.jobs;

import org.jspecify.annotations.NullMarked;
