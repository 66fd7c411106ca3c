package weir.ingest.amended;

import java.util.Optional;
import java.util.OptionalInt;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;

/** A source together with what the operator declared of its fabric, so that the settings travel with the sweeps. */
public record DeclaredSource(Source source, OptionalInt waitBytes, Optional<RoutingMode> declaredMode)
        implements AmendedSource {
    @Override
    public RoutingMode routingMode() {
        return declaredMode.orElseGet(source::routingMode);
    }

    @Override
    public boolean waitUnitDeclared() {
        return waitBytes.isPresent();
    }

    @Override
    public Sweep amend(Sweep sweep) {
        if (waitBytes.isEmpty()) {
            return sweep;
        }
        Readings.Builder readings = new Readings.Builder(sweep.readings().size());
        for (int row = 0; row < sweep.readings().size(); row++) {
            readings.waitBytes(readings.copy(sweep.readings(), row), waitBytes.getAsInt());
        }
        return sweep.with(readings.build());
    }
}
