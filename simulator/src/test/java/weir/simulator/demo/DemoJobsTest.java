package weir.simulator.demo;

import weir.fabric.Nanos;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.JobSourceContract;
import weir.simulator.flow.CongestionControl;

class DemoJobsTest extends JobSourceContract {
    private final DemoRun run = new DemoRun(DemoCluster.of(1), 1, CongestionControl.OFF);

    @Override
    protected JobSource open() {
        return run;
    }

    @Override
    protected void changeJobs() {
        run.advance(DemoCluster.of(1).bookings().stream()
                        .mapToLong(booking -> booking.when().nextChange(0))
                        .min()
                        .orElseThrow()
                * Nanos.PER_SECOND);
    }
}
