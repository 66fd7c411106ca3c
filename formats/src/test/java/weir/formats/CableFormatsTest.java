package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;

/** What holds for every format of cables. */
class CableFormatsTest {
    static List<String> formats() {
        return CableSamples.ALL;
    }

    private static List<String> described(Topology topology) {
        return topology.nodes().stream()
                .map(node -> node.kind() + " " + node.name() + " " + node.lid(2))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aloneItGivesTheSameFabric(String text) {
        Contents contents = Samples.read(text);
        Topology expected = text.equals(CableSamples.LINK_LIST)
                ? Samples.topology()
                : Samples.read(Samples.CABLES.replace("0a00", "0a02")).topology();

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.topology().cables()).isEqualTo(expected.cables());
        assertThat(described(contents.topology())).isEqualTo(described(expected));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void anotherFileGivesNodeGuidsInEitherOrder(String text) {
        for (String both : List.of(text + Samples.CABLES, Samples.CABLES + text)) {
            Contents contents = Samples.read(both);

            assertThat(contents.warnings()).isEmpty();
            assertThat(contents.topology().cables())
                    .isEqualTo(Samples.topology().cables());
            assertThat(contents.topology().owner(new Lid(35))).contains(new PortId(Samples.HOST, 2));
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aNameMapRenamesInEitherOrder(String text) {
        String map =
                "# racks\n0xFB22000000000010 \"r1 #2\"\n0xb22000000000a02\t\"gpu7\" # moved\n0x0b22000000000020 core\n";

        for (String both : List.of(map + text, text + map)) {
            assertThat(Samples.read(both).topology().nodes())
                    .extracting(Node::name)
                    .containsExactly("core", "gpu7", "r1 #2");
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aSecondSubnetStaysApart(String text) {
        Contents contents = Samples.read(text + "$ run\n" + text.replace("b2200", "b3300"));

        assertThat(contents.topology().nodes()).hasSize(6);
        assertThat(contents.topology().cables()).hasSize(4);
        assertThat(contents.warnings())
                .singleElement()
                .asString()
                .contains("3 LIDs", "2 subnets that no cable joins", "3 nodes around");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void noCutGivesAWrongCableOrLosesOneSilently(String text) {
        for (int length = text.indexOf('\n') + 1; length < text.length(); length++) {
            Contents cut = Samples.read(text.substring(0, length));

            for (Cable cable : cut.topology().cables()) {
                assertThat(Set.of(cable.a().port(), cable.b().port())).isIn(Set.of(1, 2), Set.of(4, 30));
                assertThat(cable.rate().toString()).isIn("2xHDR", "2x?", "4xFDR10", "4x?");
            }
            String lastLine = text.substring(text.lastIndexOf('\n', length - 1) + 1, length);
            if (cut.topology().cables().size() < 2
                    && !lastLine.isBlank()
                    && !lastLine.matches(".*(==>.*\" \\(.*|' \\))")) {
                assertThat(cut.warnings()).as(lastLine).isNotEmpty();
            }
        }
    }

    @Property(seed = "1", tries = 100)
    void pastedTextReadsLikeTheCleanText(@ForAll long seed) {
        Random random = new Random(seed);
        String clean = CableSamples.ALL.get(random.nextInt(CableSamples.ALL.size())) + IbqueryerrorsTest.REPORT;
        String text = ("Before the repair\n[root@sm1 ~]# run\n" + clean + "ops@sm1:~$ \n")
                .replaceAll(" {2,}", List.of(" ", "\t", "\u00a0  ").get(random.nextInt(3)))
                .replace("\n", List.of("\r\n", "  \n", "\n\n", "\n    ").get(random.nextInt(4)));

        Contents pasted = Samples.read(text);

        assertThat(pasted.warnings()).isEmpty();
        assertThat(pasted.topology()).isEqualTo(Samples.read(clean).topology());
        assertThat(pasted.counters()).isEqualTo(Samples.read(clean).counters());
    }

    @Property(seed = "1", tries = 500)
    void damageNeverThrowsOrMultipliesCables(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(String.join("", CableSamples.ALL) + IbqueryerrorsTest.REPORT);
        List<String> debris = List.of("", "\n", "999", "\"", "'", "0x", "[", "{", "0", " ");
        for (int edit = 0; edit < 20; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), debris.get(random.nextInt(debris.size())));
        }

        Contents contents = Samples.read(text.toString());

        assertThat(contents.topology().cables()).hasSizeBetween(1, 14);
        assertThat(contents.counters()).hasSizeLessThanOrEqualTo(3);
    }
}
