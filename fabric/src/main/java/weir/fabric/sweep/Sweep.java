package weir.fabric.sweep;

import java.util.List;
import java.util.stream.Stream;
import weir.fabric.counters.Readings;

/**
 * One pass over a fabric's ports.
 *
 * @param state a source hands back the same objects for as long as they have not changed
 * @param problems sentences for the operator about what could not be read
 */
public record Sweep(Slot slot, FabricState state, Readings readings, List<String> problems) {
    public Sweep {
        problems = List.copyOf(problems);
    }

    public Sweep with(FabricState other) {
        return new Sweep(slot, other, readings, problems);
    }

    public Sweep with(Readings other) {
        return new Sweep(slot, state, other, problems);
    }

    public Sweep withMoreProblems(List<String> more) {
        return new Sweep(
                slot,
                state,
                readings,
                Stream.concat(problems.stream(), more.stream()).toList());
    }
}
