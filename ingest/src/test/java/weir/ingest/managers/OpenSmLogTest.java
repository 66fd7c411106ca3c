package weir.ingest.managers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Guid;
import weir.fabric.management.RoutingEngine;

class OpenSmLogTest {
    private static final Guid PORT = new Guid(0x11);

    @TempDir
    Path folder;

    private static String line(String event) {
        String name = event.substring(1);
        return "Mar 01 09:01:35 373594 [EA3EE6C0] 0x01 -> "
                + switch (event.charAt(0)) {
                    case '^' -> "OpenSM 3.3.23";
                    case '@' -> "osm_vendor_bind: Mgmt class 0x81 binding to port GUID 0x" + name;
                    case '=' -> "Entering " + name + " state";
                    case '?' -> "setup_routing_engine: cannot find or setup routing engine '" + name + "'";
                    case '-' -> "ucast_mgr_route: " + name + ": cannot build lid matrices";
                    default -> "osm_ucast_mgr_process: " + name + " tables configured on all switches";
                }
                + "\n";
    }

    private Path write(String events) throws IOException {
        return Files.writeString(
                folder.resolve("opensm.log"),
                Stream.of(events.split(" +", -1)).map(OpenSmLogTest::line).collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ftree             | =MASTER                              | ftree   |
            ftree             | =MASTER -ftree                       | minhop  | ftree
            ftree             | =MASTER -ftree +minhop +ftree        | ftree   |
            ftree,updn        | =MASTER +ftree -ftree                | updn    | ftree
            ftree,updn        | =MASTER -ftree -updn +minhop -ftree  | updn    | ftree
            ftree,no_fallback | =MASTER -ftree                       |         | ftree
            file,ftree        | =MASTER -file +ftree                 | ftree   |
            file,ftree        | =MASTER -file -ftree                 | minhop  | ftree
            file              | =MASTER -file                        | minhop  | file
            ar_updn           | ^ ?ar_updn =MASTER                   | minhop  | ar_updn
            updn              | ^ ?nue =MASTER -ftree ^ =MASTER      | updn    |
                              | =MASTER                              |         |
                              | =MASTER +ar_updn                     | ar_updn |
                              | =MASTER -ftree +minhop               | minhop  | ftree
            """)
    void tellsTheEngineEvenFromALogThatLags(String settings, String events, String inForce, String fellBackFrom)
            throws IOException {
        OpenSmLog log = new OpenSmLog(write(events));
        log.catchUp();

        RoutingEngine engine = log.engine(settings == null ? List.of() : List.of(settings.split(",", -1)));

        assertThat(engine.inForce()).isEqualTo(inForce);
        assertThat(engine.fellBackFrom()).isEqualTo(Optional.ofNullable(fellBackFrom));
    }

    @Test
    void waitsForTheEndOfALineAndOutlastsARotation() throws IOException {
        Path file = write("^ @11 =MASTER +ftree");
        OpenSmLog log = new OpenSmLog(file);
        Files.writeString(file, line("+updn").substring(0, 68), StandardOpenOption.APPEND);
        log.catchUp();
        assertThat(log.engine(List.of()).inForce()).isEqualTo("ftree");

        Files.writeString(file, line("+updn").substring(68), StandardOpenOption.APPEND);
        log.catchUp();
        assertThat(log.engine(List.of()).inForce()).isEqualTo("updn");

        write("+nue");
        log.catchUp();
        assertThat(log.engine(List.of()).inForce()).isEqualTo("nue");
    }

    @ParameterizedTest
    @CsvSource({
        "^ @11 =MASTER, true",
        "^ @12 =MASTER +ftree, false",
        "^ @11 =MASTER +ftree =STANDBY, false",
        "+ftree, true"
    })
    void speaksOnlyForItsOwnMaster(String events, boolean isOfPort) throws IOException {
        OpenSmLog log = new OpenSmLog(write(events));
        log.catchUp();

        assertThat(log.isOf(PORT)).isEqualTo(isOfPort);
        assertThat(log.isOf(new Guid(0x13))).isFalse();
    }
}
