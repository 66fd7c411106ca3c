package weir.formats.dump;

import java.util.List;
import java.util.stream.Stream;
import weir.formats.cables.CableFormats;
import weir.formats.counters.CounterFormats;
import weir.formats.ibdiagnet.IbdiagnetFormats;
import weir.formats.reader.Format;
import weir.formats.runs.RunFormats;
import weir.formats.sheets.SheetFormats;
import weir.formats.slurm.SlurmFormats;
import weir.formats.sysfs.SysfsFormats;
import weir.formats.tables.TableDump;
import weir.formats.ufm.DataUnit;
import weir.formats.ufm.UfmFormats;

/** The one list of formats. They are tried in this order, so a strict one goes before a loose one. */
final class Formats {
    private Formats() {}

    /** New instances for one read, so that a format may remember things from file to file. */
    static List<Format> all(DataUnit ufmUnit) {
        return Stream.of(
                        CounterFormats.all(),
                        RunFormats.all(),
                        SysfsFormats.all(),
                        CableFormats.all(),
                        List.<Format>of(TableDump.ibroute(), TableDump.opensm()),
                        IbdiagnetFormats.all(),
                        UfmFormats.all(ufmUnit),
                        SlurmFormats.all(),
                        SheetFormats.all())
                .flatMap(List::stream)
                .toList();
    }
}
