package weir.analytics.health;

import java.util.List;
import java.util.Objects;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.fabric.Names;
import weir.fabric.management.Management;
import weir.fabric.topology.Topology;

/**
 * A fault of the subnet managers or of SHARP in words.
 *
 * @param summary a clause for the fabric's overall state
 */
public record ManagementText(String summary, String cause, String action) {
    private static final int MOST_NAMES = 3;

    public static ManagementText of(Fault fault) {
        FaultDetail detail = Objects.requireNonNull(fault.detail());
        return switch (fault.kind()) {
            case NO_MASTER -> noMaster((FaultDetail.Managers) detail, fault);
            case SEVERAL_MASTERS ->
                new ManagementText(
                        "several subnet managers are master",
                        "Several subnet managers are master at once: "
                                + names(((FaultDetail.Managers) detail).managers()) + ".",
                        "Stop all but one, then check that they have the same sm_key and can reach each other.");
            case FAILOVER -> failover(((FaultDetail.Changes) detail).last(), fault);
            case STANDBY_LOST ->
                new ManagementText(
                        "no standby subnet manager is left",
                        "No standby subnet manager is left: the one on "
                                + names(((FaultDetail.Managers) detail).managers()) + " is gone.",
                        "Start a second subnet manager, or nothing can take over from the master.");
            case ENGINE_FELL_BACK -> fellBack((FaultDetail.FallBack) detail);
            case ENGINE_CHANGED -> engineChanged(((FaultDetail.Changes) detail).last());
            case AGGREGATION_NODES_GONE -> gone((FaultDetail.Aggregators) detail);
            default -> throw new IllegalArgumentException(fault.kind() + " is a fault of a cable or node");
        };
    }

    /** Who manages the subnet, as far as that is known. */
    public static String state(Management known, Topology topology) {
        String masters =
                names(known.masters().stream().map(each -> each.name(topology)).toList());
        String standbys =
                names(known.standbys().stream().map(each -> each.name(topology)).toList());
        String backing = !standbys.isEmpty()
                ? " Standing by: " + standbys + "."
                : known.complete() ? " There is no standby." : " Standbys are unknown.";
        return switch (known.mastery()) {
            case UNKNOWN ->
                Objects.requireNonNullElse(known.problem(), "No source has told of a master subnet manager.");
            case UNCONFIRMED ->
                "Ports name " + masters + " as the master subnet manager. Whether it still runs is unknown.";
            case NO_MASTER -> "No master subnet manager answers." + backing;
            case ONE_MASTER -> "The master subnet manager is on " + masters + "." + backing;
            case SEVERAL_MASTERS -> "Several subnet managers are master at once: " + masters + ".";
        };
    }

    /** One change of the master, or of its engine. */
    public static String change(Fault.Kind kind, FaultDetail.Change change) {
        return kind == Fault.Kind.FAILOVER
                ? "The subnet manager on " + change.to() + " took over from the one on " + change.from() + "."
                : "The routing engine has changed from " + change.from() + " to " + change.to() + ".";
    }

    private static ManagementText noMaster(FaultDetail.Managers known, Fault fault) {
        long waiting = Math.round(fault.figures().count());
        String cause = "No master subnet manager answers."
                + (known.managers().isEmpty() ? "" : " The last was on " + names(known.managers()) + ".")
                + (known.standbys().isEmpty()
                        ? ""
                        : " The standby on " + names(known.standbys()) + " has not taken over.")
                + (waiting > 0
                        ? " " + Wording.count(waiting, "link") + (waiting == 1 ? " waits" : " wait") + " for one."
                        : "");
        return new ManagementText(
                "no subnet manager is master",
                cause,
                fault.severity() == Finding.Severity.INFO
                        ? "It should do so within a minute."
                        : "Start or restart OpenSM or UFM: until then no link comes up, and traffic is not routed around one that fails.");
    }

    private static ManagementText failover(FaultDetail.Change last, Fault fault) {
        long count = Math.round(fault.figures().count());
        return new ManagementText(
                "the subnet manager has failed over",
                change(Fault.Kind.FAILOVER, last)
                        + (count > 1 ? " The master has changed " + count + " times in a row." : ""),
                "Unless that was meant, look for the cause in the subnet manager's log on " + last.from() + ".");
    }

    private static ManagementText fellBack(FaultDetail.FallBack engines) {
        return new ManagementText(
                "the routing engine has fallen back",
                "The routing engine " + engines.failedEngine() + " has failed"
                        + (engines.engineInForce() == null
                                ? "."
                                : ", and the subnet manager routes with " + engines.engineInForce() + "."),
                "Its log gives the reason. Such routes may be unbalanced, or able to deadlock.");
    }

    private static ManagementText engineChanged(FaultDetail.Change last) {
        return new ManagementText(
                "the routing engine has changed",
                change(Fault.Kind.ENGINE_CHANGED, last),
                "Unless that was meant, compare routing_engine in the settings of all subnet managers.");
    }

    private static ManagementText gone(FaultDetail.Aggregators nodes) {
        int gone = nodes.gone().size();
        String clause = gone + " of " + Wording.count(nodes.total(), "SHARP aggregation node")
                + (gone == 1 ? " has" : " have") + " left the fabric";
        return new ManagementText(
                clause,
                clause + ", in "
                        + names(nodes.gone().stream()
                                .map(FaultDetail.Aggregator::switchName)
                                .distinct()
                                .toList()) + ".",
                "Reductions there fall back to the hosts. Check sharp_enabled in the subnet manager's settings, and sharp_am.");
    }

    private static String names(List<String> names) {
        return Names.some(names, MOST_NAMES);
    }
}
