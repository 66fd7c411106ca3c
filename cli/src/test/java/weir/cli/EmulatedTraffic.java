package weir.cli;

import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.routing.ForwardingTables;
import weir.ingest.Ibsim;
import weir.simulator.flow.FlowModel;

/** Moves ibsim's counters as a flow model's traffic would, over the tables that the switches really hold. */
final class EmulatedTraffic implements AutoCloseable {
    /** ibsim has only the 32-bit wait counter, which would soon be full at the model's 8 bytes a count. */
    static final int WAIT_BYTES = 8 << 12;

    private static final int STEPS_PER_READING = 20;

    private final Ibsim ibsim;
    private final FlowModel model;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> moving;
    private long lastNanos = System.nanoTime();
    private int steps;

    EmulatedTraffic(Ibsim ibsim, FlowModel model) {
        this.ibsim = ibsim;
        this.model = model;
        moving = thread.scheduleWithFixedDelay(this::step, 0, 20, TimeUnit.MILLISECONDS);
    }

    private void step() {
        try {
            if (steps++ % STEPS_PER_READING == 0) {
                follow(ibsim.tables());
            }
            long now = System.nanoTime();
            model.advance(Nanos.toSeconds(now - lastNanos));
            lastNanos = now;
            Readings readings = model.read();
            StringBuilder commands = new StringBuilder();
            for (int row = 0; row < readings.size(); row++) {
                for (Counter data : new Counter[] {Counter.XMIT_DATA, Counter.RCV_DATA}) {
                    commands.append(
                            ibsim.setting(readings.portId(row), data.extended(), readings.value(row, data.extended())));
                }
                long wait = readings.value(row, Counter.XMIT_WAIT.extended()) / (WAIT_BYTES / 8);
                commands.append(ibsim.setting(readings.portId(row), Counter.XMIT_WAIT.basic(), wait));
            }
            ibsim.console(commands.toString().strip());
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private void follow(ForwardingTables held) {
        try {
            model.reroute(held);
        } catch (IllegalArgumentException halfLoaded) {
            steps = 0;
        }
    }

    @Override
    public void close() throws Exception {
        if (moving.isDone()) {
            moving.get();
        }
        thread.shutdown();
        thread.awaitTermination(1, TimeUnit.MINUTES);
    }
}
