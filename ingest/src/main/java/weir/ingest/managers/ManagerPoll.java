package weir.ingest.managers;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.counters.ReadTime;
import weir.fabric.management.Management;
import weir.fabric.management.RoutingEngine;
import weir.fabric.management.SubnetManager;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.LinkState;
import weir.ingest.tools.Subnet;
import weir.ingest.tools.ToolSettings;

/**
 * Asks each subnet manager for its SMInfo. The master's list only says whom to ask, since it keeps a standby that has
 * died. Managers are remembered, so that a standby is still found when the master is dead. A process that is frozen
 * answers no more than one that is gone. One thread polls.
 */
public final class ManagerPoll implements AutoCloseable {
    /** A busy manager may miss a question or two. */
    static final Duration PATIENCE = Duration.ofSeconds(15);

    /** A local port that has just come up waits for the master's next heavy sweep, and can ask nobody until then. */
    private static final Duration PATIENCE_FOR_OWN_PORT = Duration.ofSeconds(40);

    static final Duration LISTING_EVERY = Duration.ofSeconds(30);
    static final Duration COUNTS_EVERY = Duration.ofMinutes(10);
    private static final Duration SILENT_KEPT = Duration.ofMinutes(10);

    private final Subnet subnet;
    private final LocalEngine engines;

    /** Each manager's last answer, by its port. */
    private final Map<Guid, SubnetManager> known = new TreeMap<>();

    private final Map<Guid, ReadTime> silentSince = new HashMap<>();
    private @Nullable ReadTime masterlessSince;
    private @Nullable ReadTime listedAt;
    private List<Guid> listedBy = List.of();
    private boolean listed;
    private volatile Management current = Management.UNKNOWN;

    /** @param openSmLog the master's log, where it cannot be found through its process */
    public ManagerPoll(ToolSettings settings, @Nullable Path openSmLog) {
        this(settings, new LocalEngine(OpenSmProcess::all, openSmLog));
    }

    ManagerPoll(ToolSettings settings, LocalEngine engines) {
        subnet = new Subnet(settings);
        this.engines = engines;
    }

    /** The same object until more than the activity counts has changed, or they are ten minutes old. Never waits. */
    public Management current() {
        return current;
    }

    public Management poll(ReadTime now) throws InterruptedException {
        Management found;
        try {
            found = look(now);
        } catch (SourceException | IllegalArgumentException e) {
            masterlessSince = null;
            silentSince.clear();
            found = Management.unknownBecause("The subnet manager cannot be asked. " + e.getMessage());
        }
        if (!found.uncounted().equals(current.uncounted())
                || Math.abs(found.countedNanos() - current.countedNanos()) >= COUNTS_EVERY.toNanos()) {
            current = found;
        }
        return current;
    }

    @Override
    public void close() {
        subnet.close();
    }

    private Management look(ReadTime now) throws SourceException, InterruptedException {
        Map<Guid, SubnetManager> answers = new TreeMap<>();
        subnet.master().ifPresent(answer -> answers.put(port(answer), answer));
        ask(known.values(), answers);
        List<Guid> masters = masters(answers);
        if (!masters.isEmpty()
                && (!masters.equals(listedBy) || listedAt == null || hasLasted(listedAt, now, LISTING_EVERY))) {
            list(now, answers);
            masters = masters(answers);
            listedBy = masters;
        }
        known.putAll(answers);
        known.keySet().forEach(port -> silentSince.putIfAbsent(port, now));
        silentSince.keySet().removeAll(answers.keySet());
        if (!masters.isEmpty()) {
            masterlessSince = null;
        } else if (!isSurelyMasterless(now)) {
            return current;
        }
        return new Management(
                known.values().stream().map(manager -> shown(manager, now)).toList(),
                listed || masters.isEmpty(),
                masters.size() == 1 ? engines.of(masters.get(0)) : RoutingEngine.UNKNOWN,
                null,
                now.wallNanos());
    }

    private void ask(Collection<SubnetManager> managers, Map<Guid, SubnetManager> answers)
            throws SourceException, InterruptedException {
        for (SubnetManager manager : managers) {
            if (!answers.containsKey(port(manager))) {
                subnet.ask(manager).ifPresent(answer -> answers.put(port(answer), answer));
            }
        }
    }

    private void list(ReadTime now, Map<Guid, SubnetManager> answers) throws SourceException, InterruptedException {
        List<SubnetManager> all = subnet.listedManagers();
        listed = !all.isEmpty();
        listedAt = now;
        silentSince.forEach((port, since) -> {
            if (hasLasted(since, now, SILENT_KEPT)) {
                known.remove(port);
            }
        });
        ask(all, answers);
        all.forEach(manager -> known.putIfAbsent(port(manager), manager.silent()));
        silentSince.keySet().retainAll(known.keySet());
        engines.findProcesses();
    }

    /** Silence tells of the managers only if the collector's own port works, and only once it has lasted. */
    private boolean isSurelyMasterless(ReadTime now) throws SourceException, InterruptedException {
        LinkState link = subnet.localLink();
        if (link == LinkState.DOWN) {
            throw new SourceException("The collector's own port is down.");
        }
        masterlessSince = Objects.requireNonNullElse(masterlessSince, now);
        boolean bounced = link.isWaiting() && !known.isEmpty();
        boolean sure = hasLasted(masterlessSince, now, bounced ? PATIENCE_FOR_OWN_PORT : PATIENCE);
        if (sure) {
            listedBy = List.of();
        }
        return sure;
    }

    /** A master that is silent while another answers has been replaced, and must not be counted as a second. */
    private SubnetManager shown(SubnetManager manager, ReadTime now) {
        ReadTime since = silentSince.get(port(manager));
        return since != null && (manager.role() == SubnetManager.Role.MASTER || hasLasted(since, now, PATIENCE))
                ? manager.silent()
                : manager;
    }

    private static List<Guid> masters(Map<Guid, SubnetManager> answers) {
        return answers.values().stream()
                .filter(answer -> answer.role() == SubnetManager.Role.MASTER)
                .map(ManagerPoll::port)
                .toList();
    }

    private static Guid port(SubnetManager manager) {
        return Objects.requireNonNull(manager.portGuid());
    }

    private static boolean hasLasted(ReadTime since, ReadTime now, Duration time) {
        return now.nanosSince(since) >= time.toNanos();
    }
}
