package weir.formats;

import weir.fabric.Guid;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** A small fabric as the tools print it. */
final class Samples {
    static final Guid LEAF = Guid.parse("0xfb22000000000010");
    static final Guid SPINE = Guid.parse("0x0b22000000000020");
    static final Guid HOST = Guid.parse("0x0b22000000000a00");

    static final String CABLES = """
            #
            # Topology file: generated on Mon Mar  2 09:00:00 2026
            #

            vendid=0x2c9
            devid=0xd2f0
            sysimgguid=0xfb22000000000010
            switchguid=0xfb22000000000010(fb22000000000010)
            Switch\t41 "S-fb22000000000010"\t\t# "aisle #3 "low" lid 8" enhanced port 0 lid 21 lmc 0
            [1]\t"H-0b22000000000a00"[2](b22000000000a02) \t\t# "bjørk7 mlx5_1" lid 32 2xHDR
            [30]\t"S-0b22000000000020"[4]\t\t# "top" lid 22 4xFDR10

            vendid=0x2c9
            devid=0xc738
            switchguid=0xb22000000000020(b22000000000020)
            Switch\t36 "S-0b22000000000020"\t\t# "top" base port 0 lid 22 lmc 0
            [4]\t"S-fb22000000000010"[30]\t\t# "aisle #3 "low" lid 8" lid 21 4xFDR10

            vendid=0x2c9
            devid=0x101b
            caguid=0xb22000000000a00
            Ca\t2 "H-0b22000000000a00"\t\t# "bjørk7 mlx5_1"
            [2](b22000000000a02) \t"S-fb22000000000010"[1]\t\t# lid 32 lmc 2 "aisle #3 "low" lid 8" lid 21 2xHDR
            """;

    static final String TABLE = """
            Unicast lids [0x0-0x24] of switch DR path slid 0; dlid 0; 0,2 guid 0xfb22000000000010 (low):
              Lid  Out   Destination
                   Port     Info\s
            0x0015 000 : (Switch portguid 0xfb22000000000010: 'low')
            0x0016 030 : (Switch portguid 0x0b22000000000020: 'top')
            0x0020 130 : (Channel Adapter portguid 0x0b22000000000a02: 'bjørk7 mlx5_1')
            3 valid lids dumped\s
            """;

    private Samples() {}

    static String extended(int lid, int port, long words) {
        return "# Port extended counters: Lid " + lid + " port " + port + " (CapMask: 0x5300 CapMask2: 0x0000002)\n"
                + field("PortSelect", port) + field("CounterSelect", "0x0000")
                + field("PortXmitData", Long.toUnsignedString(words))
                + field("PortRcvPkts", 77) + field("PortXmitWait", 4321);
    }

    static String basic(int lid, int port, int symbolErrors) {
        return "# Port counters: Lid " + lid + " port " + port + " (CapMask: 0x1300)\n"
                + field("PortSelect", port) + field("SymbolErrorCounter", symbolErrors)
                + field("PortRcvPkts", 77) + field("PortXmitWait", 4294967295L);
    }

    static String field(String name, Object value) {
        return name + ":" + ".".repeat(Math.max(0, 32 - name.length())) + value + "\n";
    }

    static Topology topology() {
        return read(CABLES).topology();
    }

    static Contents read(String text) {
        return Dumps.readText("pasted", text);
    }
}
