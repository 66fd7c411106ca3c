package weir.monitor.hosts;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.hosts.DrainList;
import weir.analytics.hosts.Fitness;
import weir.analytics.hosts.HostStanding;
import weir.analytics.hosts.Recoveries;
import weir.analytics.hosts.Recovery;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Names;
import weir.fabric.Nanos;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.live.LiveFabrics;
import weir.monitor.query.Queries;

/** Answers whether hosts should take jobs. About the present it never asks the database. Any thread may call it. */
public final class HostChecks {
    private final LiveFabrics live;
    private final Queries queries;
    private final FabricHosts hosts;
    private final InstantSource clock;

    /** @param fabric null for all that are watched, or for all recordings where none is */
    public record Question(
            @Nullable FabricId fabric,
            @Nullable Instant from,
            @Nullable Instant to) {}

    /** @param doubt why the list says nothing of the time in question */
    private record View(
            FabricId id,
            Report report,
            DrainList list,
            Recoveries recoveries,
            @Nullable String doubt) {
        HostCheck.OnFabric judge(String key) {
            return new HostCheck.OnFabric(
                    id,
                    Nanos.toInstant(report.loads().endNanos()),
                    list.firstAdapter(key).orElse(null),
                    doubt != null ? HostStanding.unknown(doubt) : HostStanding.of(key, list, recoveries));
        }

        Stream<String> troubledLately() {
            return Stream.of(
                            list.drained().keySet().stream(),
                            list.withheld().keySet().stream(),
                            recoveries.byHost().keySet().stream()
                                    .filter(key -> recoveries.of(key).stream()
                                            .anyMatch(recovery -> recovery.stage() != Recovery.Stage.RESUMED)))
                    .flatMap(keys -> keys);
        }
    }

    public HostChecks(LiveFabrics live, Queries queries, FabricHosts hosts, InstantSource clock) {
        this.live = live;
        this.queries = queries;
        this.hosts = hosts;
        this.clock = clock;
    }

    /** @throws RefusedException if no fabric has the host */
    public HostCheck check(String name, Question question) {
        List<View> views = views(question);
        return check(name, views)
                .orElseThrow(
                        () -> unknownHost(name, views.stream().map(View::id).toList()));
    }

    private RefusedException unknownHost(String name, List<FabricId> asked) {
        List<FabricId> others = live.all().stream()
                .map(FabricStatus::id)
                .filter(id -> !asked.contains(id))
                .toList();
        return RefusedException.notFound("Cannot tell: no host '" + name + "' is known in " + Names.some(asked, 5) + "."
                + (others.isEmpty() ? "" : " To ask about " + Names.some(others, 5) + ", name the fabric."));
    }

    /** The question of a scheduler, which must not act on a recording that nobody chose. */
    public Question now(@Nullable FabricId fabric) {
        if (fabric == null && live.all().stream().allMatch(FabricStatus::isRecording)) {
            throw RefusedException.notFound("Cannot tell: this Weir watches no fabric yet.");
        }
        return new Question(fabric, null, null);
    }

    public HostCheck.Lists lists(Question question) {
        List<View> views = views(question);
        List<String> notes = new ArrayList<>();
        Map<String, HostCheck.Listed> listed = new TreeMap<>();
        for (View view : views) {
            notes.addAll(
                    view.doubt() != null ? List.of(view.doubt()) : view.list().notes());
            JobList jobs = view.report().loads().state().jobs();
            Map<String, String> spelling = view.list().schedulersNames(jobs);
            view.troubledLately().distinct().forEach(key -> {
                String name = spelling.getOrDefault(key, view.list().name(key));
                check(key, views)
                        .ifPresent(check -> listed.putIfAbsent(
                                Hosts.naturalOrder(name),
                                new HostCheck.Listed(name, jobs.hostStates().get(name), check)));
            });
        }
        Map<Fitness, List<HostCheck.Listed>> lists = new EnumMap<>(Fitness.class);
        listed.values()
                .forEach(host -> lists.computeIfAbsent(host.check().fitness(), any -> new ArrayList<>())
                        .add(host));
        return new HostCheck.Lists(
                lists.getOrDefault(Fitness.DRAIN, List.of()),
                lists.getOrDefault(Fitness.UNPROVEN, List.of()),
                lists.getOrDefault(Fitness.FIT, List.of()),
                lists.getOrDefault(Fitness.UNKNOWN, List.of()),
                views.stream().allMatch(view -> view.doubt() == null),
                notes);
    }

    private static Optional<HostCheck> check(String name, List<View> views) {
        List<HostCheck.OnFabric> fabrics = new ArrayList<>();
        String host = name;
        for (View view : views) {
            Optional<String> key = view.list().find(name);
            if (key.isPresent()) {
                host = view.list().name(key.get());
                fabrics.add(view.judge(key.get()));
            }
        }
        fabrics.sort(
                Comparator.comparing((HostCheck.OnFabric on) -> on.standing().fitness())
                        .reversed());
        return fabrics.isEmpty() ? Optional.empty() : Optional.of(new HostCheck(host, fabrics));
    }

    private List<View> views(Question question) {
        List<FabricStatus> fabrics = question.fabric() != null
                ? List.of(live.require(question.fabric()))
                : FabricStatus.nearestToTheSite(live.all());
        return fabrics.stream().map(status -> view(status, question)).toList();
    }

    private View view(FabricStatus status, Question question) {
        FabricId id = status.id();
        if (question.to() == null && !status.isRecording() && status.slot().isOverdueAt(Nanos.of(clock.instant()))) {
            return doubtful(
                    status,
                    "No sweep of fabric " + id + " has arrived since "
                            + Nanos.toInstant(status.slot().startNanos()) + ".");
        }
        try {
            if (question.from() == null && question.to() == null) {
                Report report = queries.about(status).report();
                return new View(id, report, hosts.list(id, report), hosts.recoveries(id), null);
            }
            Report report = queries.about(id, question.from(), question.to()).report();
            return new View(id, report, hosts.list(id, report, question.to()), Recoveries.NONE, null);
        } catch (RefusedException e) {
            if (e.reason() != RefusedException.Reason.NOT_FOUND) {
                throw e;
            }
            return doubtful(status, String.valueOf(e.getMessage()));
        }
    }

    private View doubtful(FabricStatus status, String doubt) {
        return new View(
                status.id(),
                status.report(),
                hosts.list(status.id(), status.report()),
                hosts.recoveries(status.id()),
                doubt);
    }
}
