package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.demand.MessageTrace;
import weir.formats.dump.Contents;

class MessageSheetTest {
    private static List<String> rows(Contents contents) {
        MessageTrace trace = contents.sheets().messages();
        return IntStream.range(0, trace.size())
                .mapToObj(i -> (trace.startNanos() + trace.offsetNanos(i)) + " "
                        + trace.ends().get(trace.source(i)) + ">" + trace.ends().get(trace.destination(i)) + " "
                        + trace.bytes(i))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,source,destination,bytes\n1500,0,7,2048\n20,7,3,0\n",
                "\uFEFFStep 12;;;\r\n;;;\r\nSize (KiB);Dst;Src;Time (\u00b5s)\r\n2;7;0;1,5\r\n;;;\r\n0;3;7;0,02",
                "time_s\tsrc_rank\tdst_rank\tmsg_size\n1.5e-6\t0.0\t7.0\t2048.0\n2e-8\t7\t3\t0\n",
                "timestamp,from,to,bytes,tag\n1.5 us,0,7,2K,x\n20ns,7,3,0 B,y\n",
                "$ cat m.csv\ntime_ns,source,destination,size_bytes\n1500,0,7,\"2,048\"\n20,7,3,0\n$ \n"
            })
    void readsMessagesHoweverTheyWereSaved(String text) {
        Contents contents = Samples.read(text);

        assertThat(rows(contents)).containsExactly("20 7>3 0", "1500 0>7 2048");
        assertThat(contents.warnings()).isEmpty();
    }

    @Test
    void assumesTheColumnsOnlyWhereNoLineNamesThem() {
        Contents contents = Samples.read("A title\n5,ash,elm,64\n6,elm,ash,8\n");

        assertThat(rows(contents)).containsExactly("5 ash>elm 64", "6 elm>ash 8");
        assertThat(contents.warnings()).singleElement().asString().contains("no headings");
        assertThatThrownBy(() -> Samples.read("src,dst,bytes,tick\n1,2,64,9\n2,1,64,9\n"))
                .hasMessageContaining("as a message trace, line 1 lacks the column 'time'");
    }

    @Test
    void keepsEveryNanosecondOfAClockTime() {
        assertThat(rows(Samples.read("""
time (s),source,destination,bytes
1767225600.000000001,a,b,1
2026-01-01T00:00:00.000000002Z,a,b,1
"""))).containsExactly("1767225600000000001 a>b 1", "1767225600000000002 a>b 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "soon,a,b,1|is not a time",
                "-1,a,b,1|cannot be negative",
                "1e30,a,b,1|too large",
                "1e999999999,a,b,1|too large",
                "1,a,,1|has no value",
                "1,a,b,1.5|not a whole number of bytes",
                "1,a,b,2 TiB|0 bytes to 1 TiB",
                "0.25,a,b,1|read as nanoseconds"
            })
    void namesTheLineAndTheCause(String row, String cause) {
        Contents contents = Samples.read("time,source,destination,bytes\n7,a,b,9\n" + row + "\n");

        assertThat(rows(contents)).contains("7 a>b 9");
        assertThat(contents.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.line()).isEqualTo(3);
            assertThat(warning.message()).contains(cause);
        });
    }

    @Property(tries = 30, seed = "6")
    void sortsByTimeAndKeepsTheOrderOfTies(@ForAll long seed) {
        List<Integer> times = new Random(seed).ints(40, 0, 12).boxed().toList();
        String text = IntStream.range(0, times.size())
                .mapToObj(row -> times.get(row) + ",a,b," + row + "\n")
                .collect(Collectors.joining("", "time,source,destination,bytes\n", ""));

        assertThat(rows(Samples.read(text)))
                .isEqualTo(IntStream.range(0, times.size())
                        .boxed()
                        .sorted(Comparator.comparing(times::get))
                        .map(row -> times.get(row) + " a>b " + row)
                        .toList());
    }
}
