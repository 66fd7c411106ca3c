package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Guid;
import weir.fabric.demand.NamedDemand;
import weir.fabric.demand.Roles;
import weir.fabric.plan.PlannedEnd;
import weir.formats.dump.Contents;

class SheetsTest {
    private static List<NamedDemand.Row> demand(Contents contents) {
        return contents.sheets().demand().rows().toList();
    }

    private static List<Double> rates(String text) {
        return demand(Samples.read(text)).stream().map(NamedDemand.Row::gbps).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source,destination,gbps,job\nash mlx5_0,elm,12.5,j7\n",
                "\uFEFFsep=;\r\nTraffic in March;;;;\r\n;;;;\r\n;JOB ID;To;From;GBPS\r\n;;;;\r\n;j7;elm;ash mlx5_0;12,5",
                "Src\tDst\tRate (Mb/s)\tJob\tNote\nash mlx5_0\telm\t12 500\tj7\t\n",
                "| source | target | GB/s | job |\n| ash mlx5_0 | elm | 1.5625 | j7 |\n",
                "from,to,\"Bandwidth\n[Gbit/s]\",note,job\n\"ash mlx5_0\", \"elm\",\"12,5\",\"two\n\n\"\"lines\"\", here\",j7\n",
                "$ cat d.csv\nsource,destination,gbps,job,note\n# a comment\nash mlx5_0,elm,12500 Mbps,j7,19\" rack\nsource,destination,gbps,job\n$ \n"
            })
    void readsDemandHoweverItWasSaved(String text) {
        Contents contents = Samples.read(text);

        assertThat(demand(contents)).containsExactly(new NamedDemand.Row("ash mlx5_0", "elm", 12.5, "j7"));
        assertThat(contents.warnings()).isEmpty();
    }

    @Test
    void anotherNumberSettlesTheDecimalMark() {
        assertThat(rates("from;to;gbps\na;b;1,250\na;b;1.250\na;b;0,5\n")).containsExactly(1.25, 1250.0, 0.5);
        assertThat(rates("from;to;gbps\na;b;1,250\na;b;1.250\na;b;0.5\n")).containsExactly(1250.0, 1.25, 0.5);
        assertThat(rates("from;to;gbps\na;b;1.250\n")).containsExactly(1.25);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a,b,fast|'fast' is not a rate",
                "a,b,-3|0 or more",
                "a,b,1e999|0 or more",
                "a,b,\"1,250\"|could be 1.250 or 1250",
                "a,b,1,5|more cells than headings",
                "a,,1|'to' has no value",
                "#N/A,b,1|'from' has no value",
                "1.2E+17,b,1|'1.2E+17' looks like a GUID",
                "\"a,b,1|a quote is not closed"
            })
    void aBadRowCostsOnlyItself(String row, String message) {
        Contents contents = Samples.read("from,to,gbps\na,b,1\n" + row + "\nc,d,2\n\"e\",f,3\n");

        assertThat(demand(contents)).map(NamedDemand.Row::source).containsExactly("a", "c", "e");
        assertThat(contents.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.line()).isEqualTo(3);
            assertThat(warning.message()).contains(message);
        });
    }

    @Test
    void readsRolesInOrderAndAHostMapBelowThem() {
        Contents contents = Samples.read("""
                Weight;Role;Pattern
                1;gpu;ash*
                5%;login;*
                Hostname,Node GUID,Port GUID
                ash,0xB22000000000A00,0b22:0000:0000:0a02
                elm,'0011223344556670,
                fir,"1,2E+17",
                fir,11223344556670,
                oak,0x0b22000000000a00,
                """);

        assertThat(contents.sheets().roles().rules())
                .containsExactly(new Roles.Rule("ash*", "gpu", 1), new Roles.Rule("*", "login", 0.05));
        assertThat(contents.sheets().hostMap())
                .containsOnly(
                        entry(Samples.HOST, "ash"),
                        entry(new Guid(0x0b22000000000a02L), "ash"),
                        entry(new Guid(0x11223344556670L), "elm"));
        assertThat(contents.warnings()).map(Warning::line).containsExactly(7, 8, 9);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Rack,U,Name,HCA/Port,Rack,U,Name,Port,Speed\nB4,17,ash,2,C1,40,row3,3/2,HDR100\nC1,40,row3,3/2,B4,17,ash,2,\n",
                "Z-Port;Z-Node Name;Z-RU;Z-Rack;A-Rack;A-U;A-Node Name;A-Type;A-Port;Rate\n3/2;row3;U40;C1;Rack B4;17;ash;Host;2;2xHDR\n",
                "Source,Source Port,Source Rack,Source U,Destination,Destination Port,Dest Rack,Dest U,gbps\nash,2.0,B4,17,row3,3/2,C1,40,100G\n"
            })
    void readsACablingPlan(String text) {
        Contents contents = Samples.read(text);

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.sheets().plan().cables()).singleElement().satisfies(cable -> {
            assertThat(cable.a().toString()).isEqualToIgnoringCase("ash port 2 (rack B4, U17)");
            assertThat(cable.b()).isEqualTo(new PlannedEnd("row3", null, "3/2", "rack C1, U40"));
            assertThat(cable.gbps()).isEqualTo(100);
        });
    }

    @Test
    void aPlanWarnsOfDatesAndOfAPortUsedTwice() {
        Contents contents =
                Samples.read("Switch,Port,Peer,Peer port\n0xb22,1,b,1\na,3-Jan,b,2\na,1/3/2002,b,3\nc,1,B,1\n");

        assertThat(contents.sheets().plan().cables())
                .map(cable -> cable.a().guid())
                .containsExactly(new Guid(0xb22));
        assertThat(contents.warnings()).map(Warning::line).containsExactly(3, 4, 5);
    }

    @Property(seed = "1", tries = 300)
    void anyNameSurvivesQuoting(@ForAll long seed) {
        Random random = new Random(seed);
        String separator = List.of(",", ";", "\t", "|").get(random.nextInt(4));
        String name = random.ints(8, 0, 7)
                .mapToObj(i -> ",;\t|\" é".substring(i, i + 1))
                .collect(Collectors.joining("", "x", "y"));
        double gbps = random.nextDouble() * 400;

        Contents contents = Samples.read(String.join(separator, "source", "destination", "gbps\n")
                + String.join(separator, '"' + name.replace("\"", "\"\"") + '"', "b", gbps + "\n"));

        assertThat(demand(contents)).containsExactly(new NamedDemand.Row(name, "b", gbps, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tbd", "0", "#N/A", "fast", "-200G", "1e999"})
    void aPlannedCableOutlivesItsUnreadableRate(String rate) {
        Contents contents = Samples.read("a name,a port,b name,b port,rate\nash,1,leaf,7," + rate + "\n");

        assertThat(contents.sheets().plan().cables())
                .singleElement()
                .satisfies(cable -> assertThat(cable.gbps()).isNaN());
        assertThat(contents.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.line()).isEqualTo(2);
            assertThat(warning.message()).endsWith("the cable is kept without a rate");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "Source;Destination;Job, demand sheet, gbps",
        "from|gbps, demand sheet, destination",
        "pattern;weight, roles sheet, role",
        "Node GUID;Rack, host map, host",
        "A name;B name;B port, cabling plan, a port",
        "A name;A port;B port, cabling plan, b name"
    })
    void namesTheOneColumnThatASheetLacks(String headings, String kind, String column) {
        assertThatThrownBy(() -> Samples.read("Hall 2\n" + headings + "\n1;2;3\n"))
                .hasMessageContaining("as a " + kind + ", line 2 lacks the column '" + column + "'");
    }

    @Test
    void aJobsIdLosesTheDecimalsOfASpreadsheet() {
        assertThat(demand(
                        Samples.read("source;destination;gbps;job\nash;elm;1;61.0\nelm;ash;1;62,00\nash;fir;1;v1.0\n")))
                .extracting(NamedDemand.Row::job)
                .containsExactly("61", "62", "v1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#Fields:StartDevice", "#StartDevice", "StartDevice"})
    void readsUfmsNdtFiles(String first) {
        Contents contents = Samples.read(first + """
                ,StartPort,StartDeviceLocation,EndDevice,EndPort,EndDeviceLocation,Speed,State,Domain
                switch1,Port 1,B4,switch2,Port 2,C1,200000,Active,In-Scope
                switch1,Port 1/3/2,B4,fir7,IB Port 1,C2,,Active,In-Scope
                switch1,Port 9,,,,,Disabled,Disconnected
                switch1,Port 4,B4,switch3,Port 4,C3,200000,Disabled,Boundary
                """);

        assertThat(contents.sheets().plan().cables())
                .map(cable -> cable.a() + " - " + cable.b() + " " + cable.gbps())
                .containsExactly(
                        "switch1 port 1 (rack B4) - switch2 port 2 (rack C1) 200.0",
                        "switch1 port 1/3/2 (rack B4) - fir7 port 1 (rack C2) NaN");
        assertThat(contents.warnings()).map(Warning::line).containsExactly(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"6101", "6101,0", "6 101", "6,101", "6.101"})
    void aJobsIdMayBeWrittenAsANumber(String id) {
        assertThat(demand(Samples.read("from;to;gbps;job\na;b;1;" + id + "\n")))
                .map(NamedDemand.Row::job)
                .containsExactly("6101");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"pattern role weight\nfir* gpu 1\n", "a name   a port   b name   b port\nfir1   1   leaf   7\n"})
    void aSheetThatLostItsTabsIsRefusedWithThatCause(String text) {
        assertThatThrownBy(() -> Samples.read(text)).hasMessageContaining("loses its tabs");
    }
}
