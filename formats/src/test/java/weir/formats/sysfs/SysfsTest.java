package weir.formats.sysfs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.fabric.sweep.Sweep;
import weir.formats.PortCounters;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class SysfsTest {
    private static final Guid GUID = Guid.parse("0xf733000000000c10");
    private static final String CABLES = """
            Switch 8 "S-0733000000000001" # "leaf" base port 0 lid 1 lmc 0
            [1] "H-f733000000000c10"[1](f733000000000c10) # "fir3 mlx5_0" lid 9 2xHDR
            """;
    private static final String LISTING = """
            /sys/class/infiniband/mlx5_0/ports/1/counters/port_xmit_data:18446744073709551000
            /sys/class/infiniband/mlx5_0/ports/1/counters/port_xmit_wait:4294967295
            /sys/class/infiniband/mlx5_0/ports/1/counters/link_downed:255
            /sys/class/infiniband/mlx5_0/ports/1/hw_counters/packet_seq_err:61
            /sys/class/infiniband/mlx5_0/ports/1/gids/0:fe80:0000:0000:0000:f733:0000:0000:0c10
            /sys/class/infiniband/mlx5_0/ports/1/state:4: ACTIVE
            /sys/class/infiniband/mlx5_0/ports/1/link_layer:InfiniBand
            /sys/class/infiniband/mlx5_0/node_guid:f733:0000:0000:0c10
            """;
    private static final Map<Register, Long> VALUES = Map.of(
            Counter.XMIT_DATA.extended(), -616L,
            Counter.XMIT_WAIT.basic(), 4294967295L,
            Counter.LINK_DOWNED.basic(), 255L,
            Counter.SEQUENCE_ERRORS.extended(), 61L);

    private static Contents read(String text) {
        return Dumps.readText("pasted", text);
    }

    private static List<Sweep> sweeps(Contents contents, List<Warning> warnings) {
        return contents.sweeps(read(CABLES).topology(), warnings::add);
    }

    private static void write(Path root, String file, String value) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), value);
    }

    @Test
    void eachCounterGetsTheWidthThatTheKernelReads() {
        for (String root :
                List.of("/sys/class/infiniband/", "./", "", "fir3: /sys/devices/pci0000:40/0000:40:01.1/infiniband/")) {
            Contents contents = read(LISTING.replace("/sys/class/infiniband/", root));

            assertThat(contents.counters()).containsExactly(new PortCounters(GUID, null, 1, VALUES));
            assertThat(contents.warnings()).isEmpty();
        }
        assertThat(read("counters/port_rcv_data:4294967295\n").counters().get(0).values())
                .containsOnlyKeys(Counter.RCV_DATA.basic());
    }

    @Test
    void dataCountsWordsAtAnyWidth() {
        List<Sweep> sweeps = sweeps(read("""
                node_guid:f733:0000:0000:0c10
                rate:100 Gb/sec (2X HDR)
                2026-04-01T08:00:00Z
                counters/port_xmit_data:70
                2026-04-01T08:00:01Z
                counters/port_xmit_data:1250000070
                """), new ArrayList<>());

        assertThat(sweeps)
                .extracting(sweep -> sweep.readings().value(0, Counter.XMIT_DATA.extended()))
                .containsExactly(70L, 1250000070L);
        assertThat(sweeps.get(0).slot().lengthNanos()).isEqualTo(Nanos.PER_SECOND);
    }

    @Test
    void unreadableCountersAreUnknownAndStopNothing() {
        Contents contents = read("""
                irdma3/ports/1/counters   (no such directory)
                mlx4_2/ports/1/counters/port_xmit_data:N/A (no PMA)
                grep: mlx5_6/ports/1/counters/VL15_dropped: Invalid argument
                grep: mlx5_6/ports/1/rate: Invalid argument
                mlx5_7/ports/1/counters/port_xmit_data:825
                """);

        assertThat(contents.counters())
                .containsExactly(new PortCounters(null, null, 1, Map.of(Counter.XMIT_DATA.extended(), 825L)));
        assertThat(contents.warnings()).extracting(Warning::line).containsExactly(3);
    }

    @Test
    void anEthernetPortIsListedButIsInNoSweep() {
        Contents contents = read(LISTING.replace("InfiniBand", "Ethernet"));
        List<Warning> warnings = new ArrayList<>(contents.warnings());

        assertThat(contents.counters()).hasSize(1);
        assertThat(sweeps(contents, warnings)).isEmpty();
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"InfiniBand, 0c10, 1", "Ethernet, 0c10, 1", "Ethernet, 0c77, 0"})
    void notificationsAreReadOfEveryPortThatTheTopologyHas(String layer, String guid, int expected) {
        Contents contents = read(device("mlx5_0", "f733:0000:0000:" + guid, 0, layer, 7) + """
                /sys/class/infiniband/mlx5_0/ports/1/hw_counters/np_cnp_sent:3
                /sys/class/infiniband/mlx5_0/ports/1/hw_counters/rp_cnp_handled:5
                /sys/class/infiniband/mlx5_0/ports/1/hw_counters/np_ecn_marked_roce_packets:8
                """);
        List<Warning> warnings = new ArrayList<>(contents.warnings());

        assertThat(contents.counters().get(0).values())
                .containsEntry(Counter.NOTIFICATIONS_SENT.extended(), 3L)
                .containsEntry(Counter.NOTIFICATIONS_HANDLED.extended(), 5L)
                .containsEntry(Counter.RCV_MARKED_PACKETS.extended(), 8L);
        assertThat(sweeps(contents, warnings)).hasSize(expected);
        assertThat(warnings).isEmpty();
    }

    @Test
    void copiesOfTheTreeAreSweepsAndNamelessDevicesStayApart(@TempDir Path root) throws IOException {
        for (String copy : List.of("20260401T080000Z/a/b/", "20260401T080030Z/a/b/")) {
            write(root, copy + "mlx5_0/node_guid", "f733:0000:0000:0c10");
            write(root, copy + "mlx5_0/fw_ver", "28.1");
            write(root, copy + "mlx5_0/ports/1/counters/port_xmit_data", "44\n\0\0\0");
        }
        write(root, "mlx5_8/ports/1/counters/port_xmit_data", "5");
        write(root, "mlx5_9/ports/1/counters/port_xmit_data", "5");
        Contents contents = Dumps.read(List.of(root));
        List<Warning> warnings = new ArrayList<>();

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.counters()).extracting(PortCounters::guid).containsExactly(GUID, null, null);
        assertThat(sweeps(contents, warnings))
                .extracting(sweep -> sweep.slot().lengthNanos())
                .containsExactly(30 * Nanos.PER_SECOND, 30 * Nanos.PER_SECOND);
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.message().contains("no node_guid"));
    }

    @Test
    void noCutGivesAWrongValue() {
        for (int length = LISTING.indexOf('\n') + 1; length < LISTING.length(); length++) {
            assertThat(read(LISTING.substring(0, length)).counters())
                    .singleElement()
                    .satisfies(port -> {
                        assertThat(port.guid()).isIn(null, GUID);
                        assertThat(VALUES).containsAllEntriesOf(port.values());
                    });
        }
    }

    @Property(seed = "1", tries = 300)
    void damageNeverThrows(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(LISTING);
        List<String> junk = List.of("", "\n", "999", ":", "/", "-", "0x");
        for (int edit = 0; edit < 8; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(5), junk.get(random.nextInt(junk.size())));
        }

        assertThat(sweeps(read("rate:10\n" + text), new ArrayList<>())).hasSizeLessThan(2);
    }

    @Test
    void aListingMadeInThePortsOwnFolderIsPlacedByItsLid() {
        Contents contents = Dumps.readText("pasted", CABLES + """
                $ grep -r .
                lid:0x9
                state:4: ACTIVE
                sm_lid:0x1
                counters/port_xmit_data:700
                """);
        List<Warning> warnings = new ArrayList<>();

        assertThat(contents.sweeps(contents.topology(), warnings::add))
                .singleElement()
                .satisfies(
                        sweep -> assertThat(sweep.readings().portId(0).guid()).isEqualTo(GUID));
        assertThat(warnings).isEmpty();
        assertThat(contents.warnings()).noneMatch(warning -> warning.message().contains("not understood"));
    }

    private static String device(String name, String guid, int lid, String layer, int words) {
        return Stream.of(
                        "node_guid:" + guid,
                        "ports/1/lid:0x" + Integer.toHexString(lid),
                        "ports/1/link_layer:" + layer,
                        "ports/1/counters/port_xmit_data:" + words)
                .filter(line -> !line.endsWith(":"))
                .map(line -> "/sys/class/infiniband/" + name + "/" + line + "\n")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource({
        "f733:0000:0000:0c10, 0000:0000:0000:0000, 9, InfiniBand, 700, virtual function",
        "f733:0000:0000:0c10, f733:0000:0000:0c10, 9, InfiniBand, 700, node GUID of another",
        "f733:0000:0000:0c10, f733:0000:0000:0c10, 5, InfiniBand, 700, LID 5 port 1 is not in",
        "f733:0000:0000:0c10, f733:0000:0000:0c99, 9, InfiniBand, 700, 0c99 port 1 is not in",
        "'',                  '',                  9, InfiniBand,    , LID of another"
    })
    void aSecondDeviceNeverGivesTheAdaptersCounters(
            String first, String second, int lid, String layer, Long words, String why) {
        Contents contents = read(device("mlx5_0", first, 9, layer, 700) + device("mlx5_1", second, lid, layer, 3));
        List<Warning> warnings = new ArrayList<>();

        assertThat(contents.counters()).hasSize(2);
        assertThat(sweeps(contents, warnings))
                .extracting(sweep -> sweep.readings().value(0, Counter.XMIT_DATA.extended()))
                .isEqualTo(words == null ? List.of() : List.of(words));
        assertThat(warnings).isNotEmpty().allMatch(warning -> warning.message().contains(why));
    }

    @Test
    void ethernetDevicesOfOneGuidAreListedApart() {
        assertThat(read(device("mlx5_0", "f733:0000:0000:0c10", 0, "Ethernet", 700)
                                + device("mlx5_1", "f733:0000:0000:0c10", 0, "Ethernet", 3))
                        .counters())
                .extracting(port -> port.values().get(Counter.XMIT_DATA.extended()))
                .containsExactly(700L, 3L);
    }

    @Test
    void eachSweepHasTheLinkInTheStateOfItsTime() {
        Contents contents = read("2026-03-02T09:00:00Z\n" + LISTING + "2026-03-02T09:01:00Z\n"
                + LISTING.replace("4: ACTIVE", "2: INIT"));

        assertThat(contents.warnings()).singleElement().asString().contains("mlx5_0 port 1 is in the state Initialize");
        assertThat(sweeps(contents, new ArrayList<>()))
                .extracting(sweep -> sweep.state().topology().cables().size())
                .containsExactly(1, 0);
    }
}
