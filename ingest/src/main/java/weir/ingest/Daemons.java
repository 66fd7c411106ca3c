package weir.ingest;

import java.util.concurrent.ThreadFactory;

/** Makes background threads, which never keep the program from ending. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
