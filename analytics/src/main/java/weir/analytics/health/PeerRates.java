package weir.analytics.health;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Levels;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

/**
 * The rate of a cable's peers, where it falls short of them. An inter-switch link (ISL) is compared with those of its
 * tier on both its switches. A host's cable is compared with the same adapter of hosts whose names differ only in
 * digits. A lower rate that many of them share is a class of its own.
 */
final class PeerRates {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Comparator<LinkRate> BY_GBPS = Comparator.comparingDouble(LinkRate::gbps);

    /** The fewest cables with which a comparison can have a majority. */
    private static final int QUORUM = 3;

    private static final int ISL_CLASS = 8;
    private static final double ISL_CLASS_SHARE = 0.25;
    private static final int HOST_CLASS = 4;
    private static final double HOST_CLASS_SHARE = 0.1;

    /** How many cables of a group run at each rate. */
    private static final class Census {
        private final NavigableMap<LinkRate, Integer> counts = new TreeMap<>(BY_GBPS);
        private int size;

        void add(LinkRate rate) {
            counts.merge(rate, 1, Integer::sum);
            size++;
        }

        boolean isClass(LinkRate rate, int atLeast, double share) {
            int count = counts.getOrDefault(rate, 0);
            return count >= atLeast && count >= share * size;
        }

        /** The highest rate that this share of the cables reach. */
        LinkRate reachedBy(double share) {
            int reached = 0;
            for (Map.Entry<LinkRate, Integer> entry : counts.descendingMap().entrySet()) {
                reached += entry.getValue();
                if (reached >= share * size) {
                    return entry.getKey();
                }
            }
            return LinkRate.UNKNOWN;
        }
    }

    /** Cables of one sort: on one switch, or on {@link #ANY}. */
    private record Group(String sort, int node) {}

    private static final int ANY = -1;
    private static final String EVERY_SORT = "";

    private final Topology topology;
    private final Hosts hosts;
    private final Levels levels;
    private final Map<Group, Census> groups = new HashMap<>();

    PeerRates(Topology topology, Hosts hosts) {
        this.topology = topology;
        this.hosts = hosts;
        this.levels = new Levels(topology);
        for (int link = 0; link < topology.linkCount(); link++) {
            if (isJudged(link)) {
                count(link);
            }
        }
    }

    private boolean isJudged(int link) {
        return topology.rate(link).isKnown()
                && topology.isSwitch(topology.source(link))
                && (topology.isTrunk(link) || topology.isHost(topology.target(link)));
    }

    private void count(int link) {
        LinkRate rate = topology.rate(link);
        int node = topology.source(link);
        census(EVERY_SORT, node).add(rate);
        for (String sort : topology.isTrunk(link) ? List.of(tier(link)) : List.of(hostSort(link), adapterSort(link))) {
            census(sort, node).add(rate);
            if (!topology.isTrunk(link) || link < topology.reverse(link)) {
                census(sort, ANY).add(rate);
            }
        }
    }

    private Census census(String sort, int node) {
        return groups.computeIfAbsent(new Group(sort, node), group -> new Census());
    }

    private String tier(int link) {
        return "tier " + levels.tier(link) + (levels.slope(link) == 0 ? " across" : "");
    }

    private String hostSort(int link) {
        int adapter = topology.target(link);
        return "host "
                + hosts.hostOf(adapter)
                        .map(host ->
                                DIGITS.matcher(host.toLowerCase(Locale.ROOT)).replaceAll("#"))
                        .orElse(topology.node(adapter).name());
    }

    private String adapterSort(int link) {
        int adapter = topology.target(link);
        String device = topology.node(adapter)
                .name()
                .replace(hosts.hostOf(adapter).orElse(""), "")
                .strip();
        return hostSort(link) + " adapter " + device + " port " + topology.portNumber(topology.reverse(link));
    }

    /** For a link that leaves a switch, the rate of its peers; unknown if it has none. It may be lower than its own. */
    LinkRate usual(int link) {
        if (!isJudged(link)) {
            return LinkRate.UNKNOWN;
        }
        return topology.isTrunk(link) ? ofIsl(link) : ofHost(link);
    }

    /** Whether so many of its peers have this link's rate that it is a class. */
    boolean isOfAClass(int link) {
        return topology.isTrunk(link)
                ? census(tier(link), ANY).isClass(topology.rate(link), ISL_CLASS, ISL_CLASS_SHARE)
                : census(hostSort(link), ANY).isClass(topology.rate(link), HOST_CLASS, HOST_CLASS_SHARE);
    }

    private LinkRate ofIsl(int link) {
        String tier = tier(link);
        if (isOfAClass(link)) {
            return LinkRate.UNKNOWN;
        }
        return lower(onSwitch(tier, topology.source(link)), onSwitch(tier, topology.target(link)));
    }

    private LinkRate onSwitch(String tier, int node) {
        Census isls = census(tier, node);
        return isls.size > 1 ? isls.reachedBy(0.25) : lower(census(tier, ANY).reachedBy(0.5), fastestOn(node));
    }

    private LinkRate ofHost(int link) {
        LinkRate rate = topology.rate(link);
        int leaf = topology.source(link);
        String sort = adapterSort(link);
        if (census(sort, ANY).size < QUORUM) {
            sort = hostSort(link);
            // Of two hosts, both have it so.
            if (census(adapterSort(link), ANY).isClass(rate, 2, 1)) {
                return LinkRate.UNKNOWN;
            }
        }
        Census peers = census(sort, ANY);
        if (peers.size < QUORUM) {
            // No adapter is made for one lane, so that needs no peers.
            return rate.lanes() == 1
                    ? new LinkRate(census(EVERY_SORT, leaf).reachedBy(0.5).lanes(), rate.speed())
                    : LinkRate.UNKNOWN;
        }
        if (peers.isClass(rate, HOST_CLASS, HOST_CLASS_SHARE)
                || census(sort, leaf).isClass(rate, QUORUM, 0.5)) {
            return LinkRate.UNKNOWN;
        }
        return lower(peers.reachedBy(0.51), fastestOn(leaf));
    }

    private LinkRate fastestOn(int node) {
        return census(EVERY_SORT, node).reachedBy(0);
    }

    private static LinkRate lower(LinkRate a, LinkRate b) {
        return BY_GBPS.compare(a, b) <= 0 ? a : b;
    }
}
