package weir.simulator.demo;

import java.util.List;
import weir.simulator.flow.Workload;

/** A job that is submitted again and again, and gets the same hosts each time, so that advice stays good. */
record Booking(
        String name, String user, String account, List<String> hosts, Recurrence when, List<Workload> workloads) {
    Booking(String name, String user, String account, List<String> hosts, Recurrence when, Workload... workloads) {
        this(name, user, account, hosts, when, List.of(workloads));
    }
}
