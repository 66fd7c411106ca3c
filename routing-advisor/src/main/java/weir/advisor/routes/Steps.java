package weir.advisor.routes;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.advisor.remedies.GuidFiles;

/**
 * What an operator does to put forwarding tables in force under {@code weir guard}, and to take them out again. Each
 * list is for one root shell on each subnet manager's host. Proof comes from the switches, since OpenSM's log is
 * buffered.
 *
 * @param warning to be shown with every piece of advice that offers tables
 * @param back the way to the engine that ran before
 * @param cautious the way that needs no tables, and heals by itself
 */
public record Steps(String warning, List<Step> apply, List<Step> back, List<Step> cautious) {
    public static final String WARNING =
            "Load these tables only through weir guard, which checks them and mends them when a cable fails.";

    private static final String LFTS_FILE = "/var/lib/weir-guard/lfts";
    private static final Step FIND_MANAGERS =
            new Step("Find every subnet manager, the standbys too. Do the next steps on each, as root.", "saquery -s");
    private static final Step FIND_SETTINGS = new Step(
            "Name its settings file and its service: those of UFM, of Red Hat, or the usual ones.",
            "conf=/etc/opensm/opensm.conf service=opensm; [ ! -e /etc/rdma/opensm.conf ] || conf=/etc/rdma/opensm.conf;"
                    + " [ ! -d /opt/ufm ] || conf=/opt/ufm/files/conf/opensm/opensm.conf service=ufm-enterprise");
    private static final Step KEEP_SETTINGS = new Step(
            "Keep its settings. A copy from earlier advice stays as it is.",
            "touch $conf && { [ -e $conf.before-weir ] || cp -p $conf $conf.before-weir; }");
    private static final Step RESTART =
            new Step("Restart the standbys first and the master last.", "systemctl restart $service");
    private static final Step CHECK = new Step(
            "Check what the switches now hold.",
            "ibnetdiscover > now.topology && dump_fts > now.routes 2>&1"
                    + " && weir check --topology now.topology --routes now.routes");

    /** @param command for a shell; null where there is nothing to run */
    public record Step(String text, @Nullable String command) {}

    public static Steps of(String tablesPath, GuidFiles files, String rootsPath, String computePath) {
        return new Steps(WARNING, applying(tablesPath), goingBack(), cautiously(files, rootsPath, computePath));
    }

    private static List<Step> applying(String tablesPath) {
        return List.of(
                FIND_MANAGERS,
                FIND_SETTINGS,
                KEEP_SETTINGS,
                new Step(
                        "Once only, with the restart: put the file engine ahead of today's, which goes on routing"
                                + " whenever no guard runs. OpenSM's options -R, -U and -A, and UFM's gv.cfg, override"
                                + " these settings.",
                        "engine=$(awk '$1 == \"routing_engine\" {e = $2} END {sub(/^(file,?|\\(null\\))/, \"\", e);"
                                + " print e ? e : \"minhop\"}' $conf) && printf '\\n%s' \"routing_engine file,$engine\""
                                + " 'lfts_file " + LFTS_FILE + "' 'use_ucast_cache FALSE' '' >> $conf"),
                RESTART,
                new Step(
                        "Start the guard, and leave it running. It says 'holding' once it has read the tables back"
                                + " from the switches. The service weir-guard does the same, or takes advice from"
                                + " Weir's page.",
                        "weir guard --tables " + quoted(tablesPath)),
                CHECK);
    }

    private static List<Step> goingBack() {
        return List.of(
                new Step(
                        "Stop every guard, by Ctrl-C or as here. It brings back the routes of OpenSM's own engine, and"
                                + " the steps after the check are only tidying.",
                        "systemctl stop weir-guard"),
                CHECK,
                FIND_SETTINGS,
                new Step("Bring back the settings that you kept.", "mv $conf.before-weir $conf"),
                RESTART);
    }

    /** The cautious way for the fabric of these files, or one step that says why there is none. */
    private static List<Step> cautiously(GuidFiles files, String rootsPath, String computePath) {
        if (files.refusal().isPresent()) {
            return List.of(
                    new Step("This way is not offered. " + files.refusal().get(), null));
        }
        String settings = files.settings("$dir/roots.guids", "$dir/compute.guids").stream()
                .map(line -> '"' + line + '"')
                .collect(Collectors.joining(" "));
        return List.of(
                new Step(
                        "On a tree, OpenSM's ftree and updn engines route around a failed link by themselves, though"
                                + " they do not know the traffic. Do these steps on every subnet manager.",
                        FIND_MANAGERS.command()),
                FIND_SETTINGS,
                KEEP_SETTINGS,
                new Step(
                        "Put the GUID files beside the settings, and name them and the engines there.",
                        "dir=$(dirname $conf) && cp " + quoted(rootsPath) + " $dir/roots.guids && cp "
                                + quoted(computePath) + " $dir/compute.guids && printf '\\n%s' " + settings
                                + " '' >> $conf"),
                RESTART,
                CHECK);
    }

    /** One word to a shell, and no option to a command. */
    private static String quoted(String path) {
        String plain = path.startsWith("-") ? "./" + path : path;
        return plain.matches("[\\w./+@:,=-]+") ? plain : "'" + plain.replace("'", "'\\''") + "'";
    }
}
