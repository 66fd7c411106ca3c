package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dumps from real clusters. They are other people's and not in this repository, so {@code weir.samples} names their folder. */
@EnabledIfSystemProperty(named = "weir.samples", matches = ".+")
class RealFilesTest {
    private static JsonNode inspect(String file) throws IOException {
        return Invocation.of("inspect", Path.of(System.getProperty("weir.samples"), file), "--full", "--json")
                .json();
    }

    @Test
    void seleneIsFourPodsOfEightRailsAndGetsBalancedTables(@TempDir Path folder) throws IOException {
        Path selene = Path.of(System.getProperty("weir.samples"), "ibnetdiscover/selene-compute.txt.gz");
        JsonNode structure = Invocation.of("structure", selene, "--json").json();
        assertThat(structure.get("groups").asInt()).isEqualTo(4);
        assertThat(structure.get("rails").asInt()).isEqualTo(8);

        JsonNode advice = Invocation.of(
                        "advise", "routes", "--topology", selene, "--out", folder.resolve("fresh.lfts"), "--json")
                .json();
        assertThat(advice.at("/overloadedLinks/after").asInt()).isBetween(1, 77);
        assertThat(advice.at("/safety/unreachableAnywhere").asLong(-1)).isZero();
        assertThat(advice.at("/safety/creditLoopAnywhere").asBoolean(true)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # file, switches, adapters, aggregation nodes, cables, route entries, ports with counters, warns
            ibnetdiscover/selene-compute.txt.gz,   666, 4341, 666, 12852,    0,   0, false
            ibnetdiscover/dgx-ndr-2025.txt,         40,  582,  40,  1114,    0,   0, false
            ibnetdiscover/dgx-lone-adapter.txt,      0,    1,   0,     0,    0,   0,
            ibnetdiscover/ufm-lab-small.txt,         2,   13,   1,    16,    0,   0, false
            ibnetdiscover/manpage-example.txt,       2,    4,   0,     7,    0,   0, true
            ibnetdiscover-p/avakas.txt,             25,  281,   0,   569,    0,   0, false
            ibnetdiscover-p/exporter-test.txt,       4,    3,   0,     4,    0,   0,
            ibnetdiscover-p/exporter-test2.txt,      5,    2,   1,      ,    0,   0, true
            ibnetdiscover-p/exporter-test3.txt,      1,    0,   0,     0,    0,   0,
            routes/avakas.tar.gz,                   25,  281,   0,   569, 7650,   0,
            routes/plafrim2.tar.gz,                  8,  119,   0,   178,  703,   0, true
            perfquery,                               0,    0,   0,     0,    0,   5,
            perfquery/0x7cfe9003009ce5b0.out,        0,    0,   0,     0,    0,   2, false
            iblinkinfo/simulated-two-switches.txt,   2,    4,   0,     6,    0,   0, false
            iblinkinfo/one-host-edited.txt,           ,     ,   0,     3,    0,   0,
            ibdiagnet/ibdiagnet2.db_csv,             9,  263,   7,   271,    0, 542, false
            ibdiagnet/ibdiagnet2.pm.gz,               ,     ,    ,     0,    0, 542, false
            ibdiagnet/ibdiagnet2.lst,                9,  263,   7,   271,    0,   0, false
            ibdiagnet/ibdiagnet2.ibnetdiscover,      9,  263,   7,   271,    0,   0, false
            ibdiagnet/ibdiagnet2.net_dump,           9,  263,   7,   271,    0,   0, false
            ibdiagnet,                               9,  263,   7,   271,    0, 542, false
            sysfs/h100-host.tar.gz,                   ,     ,    ,     0,    0,   9,
            sysfs/procfs-fixture.tar.gz,              ,     ,    ,     0,    0,   4,
            ufm/small_telemetry.json,                 ,     ,    ,      ,    0,   6,
            """)
    void givesItsCounts(
            String file,
            Integer switches,
            Integer adapters,
            Integer aggregationNodes,
            Integer cables,
            Integer routeEntries,
            Integer counterPorts,
            Boolean warns)
            throws IOException {
        JsonNode found = inspect(file);
        List<String> names =
                List.of("switches", "adapters", "aggregationNodes", "cables", "routeEntries", "counterPorts");
        List<Integer> expected =
                Arrays.asList(switches, adapters, aggregationNodes, cables, routeEntries, counterPorts);
        for (int i = 0; i < names.size(); i++) {
            if (expected.get(i) != null) {
                assertThat(found.get("counts").get(names.get(i)).asInt())
                        .as(names.get(i))
                        .isEqualTo(expected.get(i));
            }
        }
        if (warns != null) {
            assertThat(!found.get("warnings").isEmpty())
                    .as(found.get("warnings").toString())
                    .isEqualTo(warns);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "perfquery, PortXmitData, 36298026860928",
        "perfquery, PortXmitWait, 22730501",
        "ibdiagnet/ibdiagnet2.db_csv, PortXmitData, 299195507523",
        "ibdiagnet/ibdiagnet2.db_csv, PortXmitWait, 9463628588",
        "ibdiagnet/ibdiagnet2.pm.gz, PortXmitData, 299195507523",
        "sysfs/h100-host.tar.gz, PortXmitData, 230442669431839",
        "sysfs/procfs-fixture.tar.gz, PortXmitWait, 3846"
    })
    void givesACountersExactValue(String file, String counter, String value) throws IOException {
        assertThat(inspect(file).get("counters").findValues("values"))
                .anyMatch(values -> value.equals(values.path(counter).asText()));
    }

    @ParameterizedTest
    @CsvSource({
        "ibnetdiscover/selene-compute.txt.gz, 4xHDR, 12852",
        "ibnetdiscover/ufm-lab-small.txt, 4xFDR, 12",
        "ibnetdiscover/ufm-lab-small.txt, 4xFDR10, 1",
        "ibnetdiscover-p/avakas.txt, 4xQDR, 568",
        "ibdiagnet/ibdiagnet2.db_csv, 4xNDR, 271",
        "ibdiagnet/ibdiagnet2.lst, 4xNDR, 271"
    })
    void givesItsRates(String file, String rate, int cables) throws IOException {
        assertThat(inspect(file).get("cables").findValuesAsText("rate"))
                .filteredOn(rate::equals)
                .hasSize(cables);
    }
}
