package weir.json.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import weir.advisor.ugal.SimulationBudget;
import weir.monitor.simulation.SimulationLimits;
import weir.simulator.experiment.OfferedLoads;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Switching;
import weir.simulator.messages.Collective;
import weir.simulator.messages.LinkPreset;
import weir.simulator.messages.Operation;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

/** What can be asked of the simulator. */
public record SimulatorJson(
        List<NetworkFamilyJson> networks,
        List<RoutingKindJson> routings,
        List<TrafficKindJson> traffic,
        List<Switching> switching,
        List<PresetJson> presets,
        List<String> operations,
        List<String> collectives,
        List<SimulationBudget> efforts,
        SimulatorDefaultsJson defaults,
        SimulatorLimitsJson limits) {
    /** @param numbers what the example's numbers mean */
    public record NetworkFamilyJson(String family, String example, String numbers) {
        static NetworkFamilyJson of(Map.Entry<String, String> family) {
            String[] parts = family.getValue().split(" \\(|\\)$", -1);
            return new NetworkFamilyJson(family.getKey(), parts[0].substring(parts[0].lastIndexOf(' ') + 1), parts[1]);
        }
    }

    /** A routing, and which of the settings it heeds. */
    public record RoutingKindJson(String name, boolean usesThreshold, boolean usesRegions) {}

    /** @param form brackets mark a number that may be left out */
    public record TrafficKindJson(String form, String example) {
        static TrafficKindJson of(String form) {
            return new TrafficKindJson(form, form.replaceFirst("\\[.*", "").replace("U,A", "80,20"));
        }
    }

    /** The links of a real family of networks. */
    public record PresetJson(String name, double gbps, int flitBytes, Switching switching) {}

    /** The reference router. A routing may need more virtual channels, and a dragonfly has deeper buffers. */
    public record SimulatorDefaultsJson(
            int vcs,
            int buffer,
            Switching switching,
            int speedup,
            int routerDelay,
            int window,
            int threshold,
            int packetFlits,
            long seed,
            SimulationBudget effort) {}

    /**
     * @param memoryBytes for one run with all its buffers full
     * @param seconds for one simulation or search
     */
    public record SimulatorLimitsJson(
            long channels, long memoryBytes, int loads, long seconds, int threads, int queued, int kept) {}

    public static final SimulatorDefaultsJson DEFAULTS = new SimulatorDefaultsJson(
            RouterModel.REFERENCE.lanes(),
            RouterModel.REFERENCE.bufferFlits(),
            RouterModel.REFERENCE.switching(),
            RouterModel.REFERENCE.speedup(),
            RouterModel.REFERENCE.routerDelay(),
            RouterModel.REFERENCE.impactWindow(),
            RoutingChoice.DEFAULT_THRESHOLD,
            1,
            1,
            SimulationBudget.NORMAL);

    public static SimulatorJson of(SimulationLimits limits) {
        return new SimulatorJson(
                Shapes.FAMILIES.entrySet().stream().map(NetworkFamilyJson::of).toList(),
                Arrays.stream(Algorithm.values())
                        .map(each -> new RoutingKindJson(each.word(), each.usesThreshold(), each.usesRegions()))
                        .toList(),
                Patterns.FORMS.stream().map(TrafficKindJson::of).toList(),
                List.of(Switching.values()),
                Arrays.stream(LinkPreset.values())
                        .map(each -> new PresetJson(
                                each.word(),
                                each.wire().gbps(),
                                each.wire().flitBytes(),
                                each.wire().switching()))
                        .toList(),
                Arrays.stream(Operation.values()).map(Operation::word).toList(),
                Arrays.stream(Collective.values()).map(Collective::word).toList(),
                List.of(SimulationBudget.values()),
                DEFAULTS,
                new SimulatorLimitsJson(
                        limits.channels(),
                        limits.memoryBytes(),
                        OfferedLoads.MAX_LOADS,
                        limits.time().toSeconds(),
                        limits.threads(),
                        limits.queued(),
                        limits.kept()));
    }
}
