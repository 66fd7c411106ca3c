package weir.monitor.cables;

import java.time.Duration;
import weir.analytics.cables.CableEvent;
import weir.fabric.FabricId;
import weir.fabric.sweep.Technician;

/** Stands in for a technician in a simulated fabric: it mends every cable that has ever been marked as repaired. */
public record DemoTechnician(CableRecords records, FabricId fabric, Technician technician) implements Runnable {
    public static final Duration PAUSE = Duration.ofSeconds(1);

    @Override
    public void run() {
        records.of(fabric).stream()
                .filter(cable -> cable.history().stream().anyMatch(event -> event.step() == CableEvent.Step.REPAIRED))
                .forEach(cable -> technician.mend(cable.end().port()));
    }
}
