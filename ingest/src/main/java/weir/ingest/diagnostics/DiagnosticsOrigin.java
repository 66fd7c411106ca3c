package weir.ingest.diagnostics;

import java.time.Duration;
import java.util.List;
import weir.formats.draft.DiagnosticsDraft;

/** Where another program leaves signals and serials. One thread at a time asks it. */
public interface DiagnosticsOrigin {

    /**
     * @param readings each with its time
     * @param problems a sentence for each thing that is wrong now, whether or not it is new
     */
    record News(DiagnosticsDraft readings, List<String> problems) {}

    /** As the operator gave it, but without secrets. */
    String name();

    /** What has come since the last call. It may take long. What is older than a time need not be read. */
    News read(long nowNanos, long oldestNanos) throws InterruptedException;

    /** How long to leave it alone after a call. */
    Duration pause();
}
