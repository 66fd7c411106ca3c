package weir.ingest;

import java.util.List;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;

/** The sources whose sweeps were loaded from a file, not collected. */
public final class Recordings {
    public static final String REPLAY_SOURCE = "replay";
    public static final String UPLOAD_SOURCE = "upload";

    private Recordings() {}

    static boolean holds(Message message) {
        Origin origin = message instanceof Message.Block block
                ? block.origin()
                : message instanceof Message.SweepEnd end ? end.origin() : null;
        return origin != null && List.of(REPLAY_SOURCE, UPLOAD_SOURCE).contains(origin.source());
    }
}
