package weir.formats.mlxlink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.diagnostics.AlarmRange;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.Measures;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class MlxlinkTest {

    private static final String OUTPUT = """
            {
            \t"result" :
            \t{
            \t\t"output" :
            \t\t{
            \t\t\t"Histogram of FEC Errors" :
            \t\t\t{
            \t\t\t\t"Bin 0" : { "values" : [ "[0]  ", "9000000000000" ] },
            \t\t\t\t"Bin 1" : { "values" : [ "[1]  ", "4000" ] },
            \t\t\t\t"Bin 2" : { "values" : [ "[2:3]", "8" ] },
            \t\t\t\t"Bin 3" : { "values" : [ "[4:7]", "2" ] },
            \t\t\t\t"Header" : { "values" : [ "Range", "Occurrences" ] }
            \t\t\t},
            \t\t\t"Module Info" :
            \t\t\t{
            \t\t\t\t"Bias Current [mA]" : "7.1,N/A,7.4,7.2 [3..13]",
            \t\t\t\t"Rx Power Current [dBm]" : "0,-2.25,1.5,-40 [-8.5..6]",
            \t\t\t\t"Temperature [C]" : "48 [-5..75]",
            \t\t\t\t"Tx Power Current [dBm]" : "N/A",
            \t\t\t\t"Vendor Name" : "Glass {Inc",
            \t\t\t\t"Vendor Part Number" : "G-400   ",
            \t\t\t\t"Vendor Serial Number" : "S123 \\u0000"
            \t\t\t},
            \t\t\t"Physical Counters and BER Info" :
            \t\t\t{
            \t\t\t\t"Effective Physical BER" : "2E-15",
            \t\t\t\t"Raw Physical BER" : "3E-9",
            \t\t\t\t"Symbol BER" : "15E-255"
            \t\t\t}
            \t\t}
            \t},
            \t"status" :
            \t{
            \t\t"code" : 0,
            \t\t"message" : "success"
            \t}
            }
            """;

    private static final TestFabric FABRIC = TestFabric.tree(1, 2, 2)
            .addSwitch("MF0;edge-7:MQM8700/U1")
            .addHost("gpu-1.hall.example mlx5_10", "MF0;edge-7:MQM8700/U1")
            .model("leaf", 0xD2F2)
            .model("MF0", 0xD2F0);

    private final List<Warning> warnings = new ArrayList<>();

    private Map<PortId, PortDiagnostics> read(String name, String text) {
        Contents contents = Dumps.readText(name, text);
        warnings.addAll(contents.warnings());
        return contents.diagnostics(FABRIC.topology(), warnings::add).byPort();
    }

    @Test
    void everyFigureIsReadFromIndentedAndFromCompactJson() {
        for (String text : List.of(OUTPUT, OUTPUT.replaceAll("[\t\n]", "").replace(" : ", ":"))) {
            PortDiagnostics port = read("host1_mlx5_0.json", text).get(FABRIC.port("host1 mlx5_0", 1));

            assertThat(port.gauges())
                    .isEqualTo(Map.of(
                            Gauge.RAW_BER, 3e-9,
                            Gauge.EFFECTIVE_BER, 2e-15,
                            Gauge.SYMBOL_BER, 15e-255,
                            Gauge.RX_POWER_DBM, -2.25,
                            Gauge.BIAS_MILLIAMPS, 7.4,
                            Gauge.TEMPERATURE_CELSIUS, 48.0,
                            Gauge.FEC_TAIL, 2.0));
            assertThat(port.lanes())
                    .isEqualTo(Map.of(
                            Gauge.RX_POWER_DBM, Measures.of(0, -2.25, 1.5, -40),
                            Gauge.BIAS_MILLIAMPS, Measures.of(7.1, Double.NaN, 7.4, 7.2)));
            assertThat(port.alarms()).hasSize(3).containsEntry(Gauge.RX_POWER_DBM, new AlarmRange(-8.5, 6));
            assertThat(port.fecHistogram()).isEqualTo(Measures.of(9e12, 4000, 8, 0, 2, 0, 0, 0));
            assertThat(List.of(port.vendor(), port.partNumber(), port.serial()))
                    .containsExactly("Glass {Inc", "G-400", "S123");
            assertThat(warnings).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mlxlink-host2-mlx5_0-20300301T0800.json |                                                      | host2 mlx5_0 | 1
            optics/host2/mlx5_0.json                |                                                      | host2 mlx5_0 | 1
            gpu-1_mlx5_10.json                      |                                                      | gpu-1.hall.example mlx5_10 | 1
            0xf00d000000000031.json                 |                                                      | host0 mlx5_0 | 1
            f00d000000000020_port17.json            |                                                      | leaf0 | 17
            leaf1_p9-2.json                         |                                                      | leaf1 | 18
            edge-7/p9.json                          |                                                      | MF0;edge-7:MQM8700/U1 | 9
            lid-2_port3.json                        |                                                      | leaf0 | 3
            session.txt                             | [root@host3 ~]# mlxlink -d mlx5_0 -m -c --json       | host3 mlx5_0 | 1
            session.txt                             | ada@login:~$ ssh host1 sudo mlxlink -d mlx5_0 --json | host1 mlx5_0 | 1
            host1.txt                               | $ mstlink --device mlx5_0 -m --json                  | host1 mlx5_0 | 1
            host1_mlx5_0.txt                        | root@host1:~# mlxlink -d 0000:1a:00.0 -m --json      | host1 mlx5_0 | 1
            host1_mlx5_0.txt                        | $ mlxlink -d lid-2 -p 9 -m --json                    | leaf0 | 17
            session.txt                             | $ mlxlink -d /dev/mst/SW_MT54002_x_lid-0x0005 -p 2/2 | leaf1 | 4
            """)
    void theCommandLineOrElseTheNameSaysWhichPortItIs(String file, String command, String node, int port) {
        assertThat(read(file, (command == null ? "" : command + "\n") + OUTPUT))
                .containsOnlyKeys(FABRIC.port(node, port));
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            out.json                 |                                   | does not say which port
            old-host1_mlx5_0.json    |                                   | does not say which port
            gpu-1_mlx5_1.json        |                                   | does not say which port
            leaf0.json               |                                   | which port of leaf0
            leaf0_p17.json           |                                   | write port17
            leaf0_port99.json        |                                   | leaf0 has no port 99
            0x0002c90300000001.json  |                                   | is not in the fabric
            host1_mlx5_0.json        | $ mlxlink -d lid-777 -p 1 --json  | LID 777 is not in the fabric
            """)
    void aPortIsNeverGuessed(String file, String command, String cause) {
        assertThat(read(file, (command == null ? "" : command + "\n") + OUTPUT)).isEmpty();
        assertThat(warnings).singleElement().asString().startsWith(file).contains(cause);
    }

    @Test
    void severalRunsInOneFileNeedTheirCommandLines() {
        String first = "root@host1:~# mlxlink -d mlx5_0 --json\n" + OUTPUT;
        assertThat(read("a.txt", first + first.replace("host1", "host2"))).hasSize(2);
        assertThat(warnings).isEmpty();

        assertThat(read("host1_mlx5_0.json", OUTPUT + OUTPUT)).isEmpty();
        assertThat(warnings).singleElement().asString().contains("several runs");

        String byAddress = "$ mlxlink -d 1a:00.0 --json\n" + OUTPUT;
        assertThat(read("host1_mlx5_0.json", byAddress + byAddress.replace("1a:", "2b:")))
                .isEmpty();
    }

    @Test
    void runsOfSeveralDaysGiveAPastThatEndsAtANewModule() {
        String days = IntStream.rangeClosed(1, 4)
                .mapToObj(day -> "2030-03-0" + day + " 08:00:00\n" + OUTPUT.replace("-2.25", "-" + day))
                .collect(Collectors.joining());
        PortId port = FABRIC.port("host1 mlx5_0", 1);

        PortDiagnostics last = read("host1_mlx5_0.json", days).get(port);
        assertThat(last.gauges()).containsEntry(Gauge.RX_POWER_DBM, -4.0);
        assertThat(last.past()
                        .daysWith(Gauge.RX_POWER_DBM)
                        .mapToDouble(day -> last.past().value(day, Gauge.RX_POWER_DBM)))
                .containsExactly(-1.0, -2.0, -3.0);

        String replaced = days + "2030-03-05 08:00:00\n" + OUTPUT.replace("S123", "S999");
        assertThat(read("host1_mlx5_0.json", replaced).get(port).past()).isEqualTo(SignalDays.NONE);
    }

    @Test
    void theMonitorsOfCableDdmAreReadAndCopperHasNone() {
        String monitors = """
                {"result":{"output":{"Cable DDM Information":{"Temperature":"51C","RX Power":{"values":["1.000dBm  ","-3.000dBm"]}},
                "DDM Thresholds":{"Thresholds":{"values":["Temperature ","Voltage","RX Power "]},
                "High alarm threshold":{"values":["80C ","3.500V","5.400dBm"]},
                "Low alarm threshold":{"values":["-10C","3.100V","-13.300dBm"]}}}},"status":{"code":0}}
                """;
        String copper = """
                {"result":{"output":{"Module Info":{"Vendor Serial Number":"C1","Temperature [C]":"0 [0..0]",
                "Rx Power Current [dBm]":"0,0,0,0 [0..0]"}}},"status":{"code":0}}
                """;

        assertThat(read("host1_mlx5_0", monitors).values()).singleElement().satisfies(port -> {
            assertThat(port.gauges()).isEqualTo(Map.of(Gauge.TEMPERATURE_CELSIUS, 51.0, Gauge.RX_POWER_DBM, -3.0));
            assertThat(port.alarms()).containsEntry(Gauge.RX_POWER_DBM, new AlarmRange(-13.3, 5.4));
        });
        assertThat(read("host1_mlx5_0", copper).values())
                .containsExactly(new PortDiagnostics(Map.of(), null, null, "C1"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFailureACutFileAndPlainTextAreEachNamed() {
        read(
                "host1_mlx5_0.json",
                "{\n\t\"status\" : \n\t{\n\"code\" : 1,\n\"message\" : \"Failed to open device\"\n}\n}\n");
        assertThat(warnings).singleElement().asString().contains("mlxlink reported 'Failed to open device'");

        for (int length = OUTPUT.indexOf("output"); length < OUTPUT.length() - 2; length += 13) {
            warnings.clear();
            try {
                assertThat(read("host1_mlx5_0.json", OUTPUT.substring(0, length)))
                        .isEmpty();
                assertThat(warnings).anyMatch(warning -> warning.message().contains("cut short"));
            } catch (UnusableInputException e) {
                throw new AssertionError("cut at " + length, e);
            }
        }
        assertThatThrownBy(() -> read("a.txt", "$ mlxlink -d mlx5_0\n\nOperational Info\nState : Active\n"))
                .hasMessageContaining("run mlxlink with --json");
    }
}
