package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class MemoryLimitTest {
    private static final Limits LIMITS = Limits.DEFAULT.holding(1 << 20);

    /** A file of like parts, of which a few fit, and what too many are refused for. */
    record Kind(String refusedFor, String head, IntFunction<String> part) {
        Contents read(int parts) {
            String text = IntStream.rangeClosed(1, parts).mapToObj(part).collect(Collectors.joining("\n", head, "\n"));
            return MemoryLimitTest.read(text);
        }
    }

    static Stream<Kind> kinds() {
        return Stream.of(
                new Kind(
                        "nodes",
                        "",
                        i -> "Switch 36 \"S-%016x\" # \"s%d\" base port 0 lid %d lmc 0".formatted(i, i, i)),
                new Kind("cables", "# terminals: 20\n", i -> "s" + i + " s" + (i + 1)),
                new Kind("table entries", "", i -> tableHead(i, 49_151) + "0xbfff 001\n49151 lids dumped"),
                new Kind("sweeps", "time,node,port,bytes,stall\n", i -> i + ",s1,1,5,0"),
                new Kind("ports with counters", "", i -> "# Port counters: Lid " + i + " port 1\nPortXmitData:....5"),
                new Kind("rows", "", i -> "# Port counters: Lid 1 port 1\nPortXmitData:...." + i),
                new Kind(
                        "rows of telemetry",
                        "timestamp,node_guid,port_num,PortXmitDataExtended\n",
                        i -> "1700000000000000,0x%016x,1,5".formatted(i)),
                new Kind("rows", "JobID|NodeList|State\n", i -> i + "|n1|RUNNING"),
                new Kind("rows", "source,destination,gbps\n", i -> "a" + i + ",b" + i + ",5"));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void whatFitsIsReadAndMoreIsRefused(Kind kind) {
        assertThat(kind.read(3).files()).allMatch(file -> file.format() != null);
        assertThatThrownBy(() -> kind.read(5000))
                .isInstanceOfSatisfying(
                        UnusableInputException.class,
                        refusal -> assertThat(refusal.isPastLimit()).isTrue())
                .hasMessageContaining(kind.refusedFor());
    }

    @Test
    void terminalsCountThoughNoLineListsThem() {
        assertThatThrownBy(() -> new Kind("", "# terminals: 200\n", i -> "s" + i + " s" + (i + 1)).read(10))
                .hasMessageContainingAll("1 MiB of memory", "nodes");
    }

    @Test
    void aTableIsNotRefusedForLinesThatCouldBeEdges() {
        Kind table = new Kind("", tableHead(1, 5000), "0x%04x 001"::formatted);
        assertThat(table.read(5000).tables().bySwitch()).hasSize(1);
    }

    private static String tableHead(int guid, int lids) {
        return "Unicast lids [0-%d] of switch Lid 1 guid 0x%016x ('s'):\n".formatted(lids, guid);
    }

    private static Contents read(String text) {
        return Dumps.read("upload", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), LIMITS);
    }
}
