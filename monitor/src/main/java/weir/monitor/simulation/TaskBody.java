package weir.monitor.simulation;

import java.io.IOException;
import weir.advisor.Progress;

/** The work of a task. It must end soon after its thread is interrupted. */
@FunctionalInterface
interface TaskBody {
    void run(Progress progress) throws IOException, InterruptedException;
}
