package weir.formats;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.plan.PlannedPorts;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** What {@code scripts/fuzz} calls. Any bytes must give contents or a refusal. */
public final class FuzzTarget {
    private static final Limits LIMITS = new Limits(1 << 18, 100, Limits.DEFAULT.nesting(), Limits.DEFAULT.lineBytes());
    private static final Topology KNOWN = Samples.topology();

    private FuzzTarget() {}

    /** Loads and instruments the readers, which on a busy machine takes longer than one input may. */
    public static void fuzzerInitialize() {
        fuzzerTestOneInput((Samples.CABLES + Samples.TABLE + Samples.basic(21, 1, 3) + "guid,port\n")
                .getBytes(StandardCharsets.UTF_8));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Contents contents;
        try {
            contents = Dumps.read("input", new ByteArrayInputStream(input), LIMITS);
        } catch (UnusableInputException refused) {
            return;
        }
        contents.counters();
        contents.sweeps(contents.topology(), warning -> {});
        contents.sweeps(KNOWN, warning -> {});

        Hosts hosts = new Hosts(
                KNOWN,
                new HostRule(HostRule.DEFAULT.pattern(), contents.sheets().hostMap()));
        PlannedPorts ports = new PlannedPorts(KNOWN, hosts);
        contents.sheets()
                .plan()
                .cables()
                .forEach(cable -> Stream.of(cable.a(), cable.b()).forEach(ports::resolve));
        KNOWN.nodes().forEach(contents.sheets().roles()::of);
    }
}
