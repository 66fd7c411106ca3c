package weir.formats;

import java.util.List;
import weir.fabric.Guid;

/** The fabric of {@link Samples#CABLES} in the other formats of cables. */
final class CableSamples {
    static final Guid HOST_PORT = Guid.parse("0x0b22000000000a02");

    static final String PORTS = """
            CA    32  2 0x0b22000000000a02 2x HDR - SW    21  1 0xfb22000000000010 ( 'bjørk7 mlx5_1' - 'aisle #3 "low" lid 8' )
            SW    21 30 0xfb22000000000010 4x FDR10 - SW    22  4 0x0b22000000000020 ( 'aisle #3 "low" lid 8' - 'top' )
            SW    21  7 0xfb22000000000010 4x ???                                    'aisle #3 "low" lid 8'
            SW    21  1 0xfb22000000000010 2x HDR - CA    32  2 0x0b22000000000a02 ( 'aisle #3 "low" lid 8' - 'bjørk7 mlx5_1' )
            SW    22  4 0x0b22000000000020 4x FDR10 - SW    21 30 0xfb22000000000010 ( 'top' - 'aisle #3 "low" lid 8' )
            """;

    static final String LINK_INFO = """
            CA: bjørk7 mlx5_1:
                  0x0b22000000000a02     32    2[  ] ==( 2X        53.125 Gbps Active/  LinkUp)==>      21    1[  ] "aisle #3 "low" lid 8" ( )
            Switch: 0xfb22000000000010 aisle #3 "low" lid 8:
                      21    1[  ] ==( 2X        53.125 Gbps Active/  LinkUp)==>      32    2[  ] "bjørk7 mlx5_1" ( )
                      21    7[  ] ==(                Down/ Polling)==>             [  ] "" ( )
                      21   30[  ] ==( 4X  10.0 Gbps (FDR10) Active/  LinkUp) (HOQ:16 VL_Stall:7)==>      22    4[  ] "top" ( )
            Switch: 0x0b22000000000020 top:
                      22    4[  ] ==( 4X  10.0 Gbps (FDR10) Active/  LinkUp)==>      21   30[  ] "aisle #3 "low" lid 8" ( )
            """;

    static final String LINK_LINES = """
            0x0b22000000000a02 "                 bjørk7 mlx5_1"     32    2[  ] ==( 2X        53.125 Gbps Active/  LinkUp)==>  0xfb22000000000010     21    1[  ] "aisle #3 "low" lid 8" ( )
            0xfb22000000000010 "          aisle #3 "low" lid 8"     21    1[  ] ==( 2X        53.125 Gbps Active/  LinkUp)==>  0x0b22000000000a02     32    2[  ] "bjørk7 mlx5_1" ( )
            0xfb22000000000010 "          aisle #3 "low" lid 8"     21   30[  ] ==( 4X  10.0 Gbps (FDR10) Active/  LinkUp)==>  0x0b22000000000020     22    4[  ] "top" ( )
            0x0b22000000000020 "                           top"     22    4[  ] ==( 4X  10.0 Gbps (FDR10) Active/  LinkUp)==>  0xfb22000000000010     21   30[  ] "aisle #3 "low" lid 8" ( )
            """;

    private static final String LEAF = "{ SW-SM Ports:29 SystemGUID:fb22000000000010 NodeGUID:fb22000000000010 "
            + "PortGUID:fb22000000000010 VenID:0002C9 DevID:D2F0 Rev:000000A0 {aisle #3 \"low\" lid 8} LID:0015 PN:";

    static final String LINK_LIST = LEAF
            + "01 } { CA Ports:02 SystemGUID:0b22000000000a00 NodeGUID:0b22000000000a00 PortGUID:0b22000000000a02 "
            + "VenID:000002C9 DevID:101B Rev:00000000 {bjørk7 mlx5_1} LID:0020 PN:02 } PHY=2x LOG=ACT SPD=50\n"
            + LEAF
            + "1E } { SW Ports:24 SystemGUID:0b22000000000020 NodeGUID:0b22000000000020 PortGUID:0b22000000000020 "
            + "VenID:000002C9 DevID:C738 Rev:000000A1 {top} LID:0016 PN:04 } PHY=4x LOG=ACT SPD=FDR10\n";

    static final List<String> ALL = List.of(PORTS, LINK_INFO, LINK_LINES, LINK_LIST);

    private CableSamples() {}
}
