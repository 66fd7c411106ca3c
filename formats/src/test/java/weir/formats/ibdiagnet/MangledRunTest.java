package weir.formats.ibdiagnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.topology.Node;
import weir.formats.PortCounters;
import weir.formats.dump.Contents;

class MangledRunTest {
    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Property(seed = "1", tries = 150)
    void filesAsPeopleSaveThemReadLikeTheCleanOnes(@ForAll long seed) {
        Random random = new Random(seed);
        String file = pick(random, Run.FILES);
        String padding = file.equals(Run.DATABASE) ? ",,," : "\n";
        String saved = pick(random, List.of("", "\ufeff", "Fabric B\n", "ops@sm1:~$ cat it\n"))
                + file.replace("\n", pick(random, List.of("", "  ", padding)) + "\n")
                        .replace("\n", pick(random, List.of("\n", "\r\n", "\r", "\n  ")));
        Contents read = Run.read(saved);
        Contents clean = Run.read(file);
        assertThat(read.warnings()).isEmpty();
        assertThat(read.topology()).isEqualTo(clean.topology());
        assertThat(read.tables()).isEqualTo(clean.tables());
        assertThat(read.counters()).isEqualTo(clean.counters());
        assertThat(read.diagnostics()).isEqualTo(clean.diagnostics());
    }

    @Test
    void noCutGivesAWrongValue() {
        for (String file : Run.FILES) {
            Contents whole = Run.read(file);
            int firstLineEnd = file.indexOf('\n', file.startsWith(Run.BANNER) ? Run.BANNER.length() + 60 : 0);
            for (int length = firstLineEnd; length < file.length(); length++) {
                assertIsPart(Run.read(file.substring(0, length)), whole);
            }
        }
    }

    private static void assertIsPart(Contents cut, Contents whole) {
        assertThat(whole.topology().cables()).containsAll(cut.topology().cables());
        for (Node node : cut.topology().nodes()) {
            Node same = whole.topology().node(node.guid()).orElseThrow();
            assertThat(node.name()).isEqualTo(same.name());
            assertThat(node.kind()).isEqualTo(same.kind());
        }
        cut.tables().bySwitch().forEach((guid, table) -> {
            ForwardingTable same = whole.tables().of(guid).orElseThrow();
            table.groupedLids()
                    .forEach(grouped -> assertThat(same.group(grouped)).isEqualTo(table.group(grouped)));
            for (int lid = 1; lid < table.lidLimit(); lid++) {
                assertThat(table.port(lid)).isIn(ForwardingTable.UNKNOWN, same.port(lid));
            }
        });
        for (PortCounters port : cut.counters()) {
            assertThat(whole.counters()).anySatisfy(same -> {
                assertThat(same.guid()).isEqualTo(port.guid());
                assertThat(same.values()).containsAllEntriesOf(port.values());
            });
        }
    }

    @Property(seed = "1", tries = 1000)
    void damageNeverThrows(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(pick(random, Run.FILES));
        for (int edit = 0; edit < 8; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(6), pick(random, List.of("", "\n", "999", "\"", "0x", ",", "-", ":")));
        }
        Contents read = Run.read("START_NODES\nEND_NODES\n" + text);
        assertThat(read.sweeps(read.topology(), warning -> {})).hasSizeLessThanOrEqualTo(2);
        assertThat(read.topology().cables()).hasSizeLessThanOrEqualTo(3);
    }
}
