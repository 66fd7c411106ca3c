package weir.advisor.remedies;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.analytics.frame.Frame;
import weir.fabric.Nanos;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.topology.Topology;

/** The hosts as the scheduler sees them, under its own spelling of their names. A host is keyed by its first adapter. */
final class HostPool {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /**
     * @param links those that leave its adapters, by rail
     * @param state empty if unknown
     */
    record Host(String name, List<Integer> links, String state, boolean busy) {
        boolean isInService() {
            return JobList.isInService(state);
        }

        /** Hosts whose names differ only in digits are taken to be one kind of machine. */
        String kind() {
            return DIGITS.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("#");
        }
    }

    private final Hosts hosts;
    private final Map<Integer, Host> byFirstAdapter = new LinkedHashMap<>();
    private final List<Job> running;
    private final boolean hasStates;

    HostPool(Frame frame, Hosts hosts) {
        Topology topology = frame.topology();
        JobList jobs = frame.state().jobs();
        this.hosts = hosts;
        hasStates = !jobs.hostStates().isEmpty();
        Instant now = Nanos.toInstant(frame.endNanos());
        running = jobs.jobs().stream()
                .filter(job -> job.ranBetween(now, now.plusNanos(1)))
                .toList();
        Map<Integer, String> spelling = new HashMap<>();
        Set<Integer> busy = new HashSet<>();
        jobs.jobs().stream()
                .filter(job -> job.holdsHostsAt(now))
                .flatMap(job -> job.hosts().stream())
                .forEach(name -> {
                    spelling.put(key(name), name);
                    busy.add(key(name));
                });
        jobs.hostStates().keySet().forEach(name -> spelling.put(key(name), name));
        for (String own : hosts.names()) {
            String name = spelling.getOrDefault(key(own), own);
            List<Integer> links = hosts.adaptersOf(own).stream()
                    .flatMapToInt(topology::links)
                    .filter(link -> topology.isSwitch(topology.target(link)))
                    .boxed()
                    .toList();
            String state = jobs.hostStates().getOrDefault(name, "");
            byFirstAdapter.put(key(own), new Host(name, links, state, busy.contains(key(own))));
        }
    }

    private int key(String name) {
        return hosts.adaptersOf(name).stream().findFirst().orElse(Topology.ABSENT);
    }

    Optional<Host> named(String name) {
        return Optional.ofNullable(byFirstAdapter.get(key(name)));
    }

    Stream<Host> all() {
        return byFirstAdapter.values().stream();
    }

    /** In no job, and idle if the scheduler's states are known. */
    Stream<Host> free() {
        return all().filter(host -> !host.busy() && (!hasStates || host.state().equals("idle")));
    }

    boolean runs(String job) {
        return running.stream().anyMatch(other -> other.id().equals(job));
    }
}
