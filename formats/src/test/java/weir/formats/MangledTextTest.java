package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class MangledTextTest {
    private static final List<String> OUTPUTS =
            List.of(Samples.CABLES, Samples.TABLE, Samples.extended(21, 1, 123456789012L), Samples.basic(22, 4, 512));
    private static final String CLEAN = String.join("", OUTPUTS);

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Property(seed = "1", tries = 300)
    void textAsPeopleSaveItReadsLikeTheCleanText(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> outputs = new ArrayList<>(OUTPUTS);
        Collections.shuffle(outputs, random);
        String prompt = pick(
                random,
                List.of(
                        "",
                        "[root@sm1 ~]# run\n",
                        "ops@sm1:~/ib$ run -x\n",
                        "$ run\n",
                        "sm1:~ # run\n",
                        "\u001b]0;sm1\u0007\u001b[1;32mops@sm1\u001b[0m:~$ run\n",
                        "# run\n",
                        "DR path slid 0; dlid 0; 0,1 -> new Switch {0b22000000000020}\n".repeat(12),
                        "-----\n"));
        String text = (pick(random, List.of("", "Fabric B, after the repair\n"))
                        + prompt
                        + String.join(prompt, outputs)
                        + prompt)
                .replace("\t", pick(random, List.of("\t", "    ", "\u00a0 ")))
                .replace("\n", pick(random, List.of("", "  ", "\n", "\n  ")) + "\n")
                .replace("\n", pick(random, List.of("\n", "\r\n", "\r", "\r\r\n", "\n  ")));
        Charset charset =
                pick(random, List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE));
        String mark = !charset.equals(StandardCharsets.UTF_8) || random.nextBoolean() ? "\ufeff" : "";

        Contents read = Dumps.read("saved", new ByteArrayInputStream((mark + text).getBytes(charset)));

        Contents clean = Samples.read(CLEAN);
        assertThat(read.warnings()).isEmpty();
        assertThat(read.topology()).isEqualTo(clean.topology());
        assertThat(read.tables()).isEqualTo(clean.tables());
        assertThat(read.counters()).isEqualTo(clean.counters());
    }

    @Test
    void otherEncodingsAreNamedWithTheirCure() {
        Contents latin = Dumps.read("saved", new ByteArrayInputStream(CLEAN.getBytes(StandardCharsets.ISO_8859_1)));
        assertThat(latin.topology().cables()).isEqualTo(Samples.topology().cables());
        assertThat(latin.warnings()).singleElement().asString().contains("save the file as UTF-8");
        assertThatThrownBy(
                        () -> Dumps.read("saved", new ByteArrayInputStream(CLEAN.getBytes(StandardCharsets.UTF_16LE))))
                .hasMessageContaining("UTF-16 without a byte order mark; save text as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"time_\u00b5s,src,dst,bytes\n5,a,b,9\n", "time,node,port,bytes,stall (\u00b5s)\n5,a,1,9,2\n"})
    void aUnitThatLostItsPrefixIsNotTakenForAnother(String sheet) {
        assertThat(Dumps.readText("saved", sheet).warnings()).isEmpty();
        assertThatThrownBy(() ->
                        Dumps.read("saved", new ByteArrayInputStream(sheet.getBytes(StandardCharsets.ISO_8859_1))))
                .hasMessageContaining("save the file as UTF-8");
    }

    @Test
    void noCutGivesAWrongValue() {
        Contents whole = Samples.read(CLEAN);
        ForwardingTable wholeTable = whole.tables().of(Samples.LEAF).orElseThrow();
        for (int length = CLEAN.indexOf("devid"); length < CLEAN.length(); length++) {
            Contents cut = Samples.read(CLEAN.substring(0, length));
            for (Cable cable : cut.topology().cables()) {
                LinkRate rate = whole.topology().rate(whole.topology().link(cable.a()));
                assertThat(cable.rate()).isIn(rate, new LinkRate(rate.lanes(), null));
            }
            for (Node node : cut.topology().nodes()) {
                Node wholeNode = whole.topology().node(node.guid()).orElseThrow();
                assertThat(node.name()).isIn("", wholeNode.name());
                assertThat(node.lid(2)).isIn(Optional.empty(), wholeNode.lid(2));
            }
            cut.tables().bySwitch().forEach((guid, table) -> {
                assertThat(guid).isEqualTo(Samples.LEAF);
                for (int lid = 1; lid < table.lidLimit(); lid++) {
                    assertThat(table.port(lid)).isIn(ForwardingTable.UNKNOWN, wholeTable.port(lid));
                }
            });
            for (PortCounters port : cut.counters()) {
                assertThat(whole.counters()).anySatisfy(same -> {
                    assertThat(same.port()).isEqualTo(port.port());
                    assertThat(same.values()).containsAllEntriesOf(port.values());
                });
            }
        }
    }

    @Property(seed = "1", tries = 500)
    void damageNeverThrows(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(CLEAN);
        for (int edit = 0; edit < 12; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(6), pick(random, List.of("", "\n", "999", "\"", "0x", "[", "-", "#")));
        }
        Contents contents = Samples.read(text.toString());

        assertThat(contents.sweeps(contents.topology(), warning -> {})).hasSizeLessThanOrEqualTo(2);
        assertThat(contents.counters()).hasSizeLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\r\r\n"})
    void emptyLinesCountWhateverEndsThem(String end) {
        String text = "guid,host\n\n\n0xb22,fir1\n\nnone,fir2\n".replace("\n", end);
        assertThat(Samples.read(text).warnings()).map(Warning::line).containsExactly(6);
    }
}
