package weir.formats.dump;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import weir.formats.cables.Iblinkinfo;
import weir.formats.cables.Ibnetdiscover;
import weir.formats.cables.IbnetdiscoverPorts;
import weir.formats.cables.LinkList;
import weir.formats.cables.NodeNameMap;
import weir.formats.counters.Ibqueryerrors;
import weir.formats.counters.PerfqueryOutput;
import weir.formats.counters.RecordedSweeps;
import weir.formats.ibdiagnet.IbdiagnetFormats;
import weir.formats.managers.SmInfoRecords;
import weir.formats.managers.Sminfo;
import weir.formats.mlxlink.Mlxlink;
import weir.formats.reader.Format;
import weir.formats.runs.CodesLinkStats;
import weir.formats.runs.EdgeList;
import weir.formats.runs.PortStatistics;
import weir.formats.sheets.SheetFormats;
import weir.formats.slurm.ScontrolJobs;
import weir.formats.slurm.SlurmJson;
import weir.formats.slurm.SlurmTables;
import weir.formats.sysfs.SysfsListing;
import weir.formats.sysfs.SysfsTree;
import weir.formats.tables.TableDump;
import weir.formats.trace.TraceFormat;
import weir.formats.ufm.DataUnit;
import weir.formats.ufm.Telemetry;

/** The one list of formats. They are tried in this order, so a strict one goes before a loose one. */
final class Formats {
    private Formats() {}

    /** For one read, so that a format may remember things from file to file. */
    static List<Format> all(DataUnit ufmUnit) {
        List<Format> all = new ArrayList<>();
        Collections.addAll(all, new RecordedSweeps(), new TraceFormat(), PerfqueryOutput.FORMAT, Ibqueryerrors.FORMAT);
        Collections.addAll(all, new PortStatistics(), CodesLinkStats.format(), new EdgeList());
        Collections.addAll(all, new SysfsTree(), new SysfsListing());
        Collections.addAll(all, Ibnetdiscover.FORMAT, IbnetdiscoverPorts.FORMAT, Iblinkinfo.FORMAT, LinkList.FORMAT);
        Collections.addAll(all, new NodeNameMap(), TableDump.IBROUTE, TableDump.OPENSM);
        Collections.addAll(all, Sminfo.FORMAT, SmInfoRecords.FORMAT);
        all.addAll(IbdiagnetFormats.all());
        all.addAll(Telemetry.formats(ufmUnit));
        all.add(new Mlxlink());
        Collections.addAll(all, new SlurmJson(), ScontrolJobs.FORMAT, new SlurmTables());
        all.addAll(SheetFormats.all());
        return List.copyOf(all);
    }
}
