package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.formats.Samples.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;

/** Text that lost its white space or its right edge on the way, and ids that are not what they should be. */
class CopiedTextTest {
    private static final List<String> CABLES =
            Stream.concat(Stream.of(Samples.CABLES), CableSamples.ALL.stream()).toList();

    @Test
    void whiteSpaceMakesNoDifference() {
        List<UnaryOperator<String>> losses = List.of(
                text -> text.replace("\t", ""),
                text -> text.replace("\t", "        "),
                text -> text.replaceAll("[ \t]+", " "),
                text -> text.replaceAll("(?m)^[ \t]+", ""));
        String counters = IbqueryerrorsTest.REPORT + Samples.extended(22, 4, 500) + "0x0b22000000000020\t\"roof\"\n";
        for (UnaryOperator<String> loss : losses) {
            for (String cables : CABLES) {
                Contents whole = read(cables + counters);
                Contents copy = read(loss.apply(cables + counters));

                assertThat(copy.warnings()).hasSameSizeAs(whole.warnings());
                assertThat(copy.topology()).isEqualTo(whole.topology());
                assertThat(copy.counters()).isEqualTo(whole.counters());
            }
        }
    }

    @Test
    void linesCutAtAnyWidthGiveNoWrongCableOrLidAndNeverInSilence() {
        for (String cables : CABLES) {
            Topology whole = read(cables).topology();
            for (int width = 40; width < 200; width++) {
                int kept = width;
                Contents cut = read(Samples.TABLE
                        + cables.lines()
                                .map(line -> line.substring(0, Math.min(kept, line.length())) + "\n")
                                .collect(Collectors.joining()));

                assertThat(cut.topology().cables())
                        .allMatch(cable -> whole.link(cable.a()) != Topology.ABSENT
                                && whole.cable(whole.link(cable.a())).b().equals(cable.b()));
                for (Node node : cut.topology().nodes()) {
                    node.lid(2).ifPresent(lid -> assertThat(lid.value()).isIn(21, 22, 32));
                }
                if (cut.topology().cables().size() < whole.cables().size()) {
                    assertThat(cut.warnings()).isNotEmpty();
                }
            }
        }
    }

    @Test
    void theCablesUnderADamagedNodeAreNotGivenToTheNodeAbove() {
        Contents contents = read("""
                Switch 8 "S-0b22000000000020" # "top" base port 0 lid 22 lmc 0
                Switch 8 "S-0b220000
                [1] "H-0b22000000000a00"[1](b22000000000a01) # "fir" lid 32 2xHDR
                """);

        assertThat(contents.topology().cables()).isEmpty();
        assertThat(contents.warnings()).hasSize(2);
    }

    @Test
    void twoNodesOfOneGuidAreNamed() {
        assertThat(read(Samples.CABLES + "Ca 2 \"H-0b22000000000a00\" # \"clone\"\n")
                        .warnings())
                .singleElement()
                .asString()
                .contains("'clone' both have the GUID");
    }

    @Test
    void adaptersWithoutGuidsAndOfOneNameStayApart() {
        String port = " 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 0xfb22000000000010 21 ";
        Contents contents = read("0x0000000000000000 \"vm\" 40" + port + "7[  ] \"low\" ( )\n"
                + "0x0000000000000000 \"vm\" 41" + port + "8[  ] \"low\" ( )\n");

        assertThat(contents.topology().cables()).hasSize(2);
        assertThat(contents.warnings()).anyMatch(warning -> warning.message().contains("stand-ins"));
    }

    @Test
    void aPortGuidOfTwoNodesMatchesNeither() {
        String twin = """
                Ca 2 "H-0b22000000000b00" # "twin"
                [2](b22000000000a02) "S-0b22000000000020"[9] # lid 40 lmc 0 "top" lid 22 2xHDR
                """;
        List<Warning> warnings = new ArrayList<>();

        assertThat(read("2026-03-02T09:00:00Z\nGUID 0xb22000000000a02 port 2: [PortRcvErrors == 4]\n")
                        .sweeps(read(Samples.CABLES + twin).topology(), warnings::add))
                .isEmpty();
        assertThat(warnings).singleElement().asString().contains("could be on several nodes");
    }
}
