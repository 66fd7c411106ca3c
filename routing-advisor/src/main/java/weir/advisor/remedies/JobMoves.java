package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import weir.advisor.Score;
import weir.analytics.Wording;
import weir.analytics.congestion.Root;
import weir.analytics.hosts.DrainList;
import weir.analytics.report.Diagnosis;
import weir.analytics.verdicts.Verdict;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;

/**
 * Moves jobs that the fabric holds back, the worst first, to the best of their {@link Placements} under the routing in
 * force. Each is judged with the moves before it made, so no host is promised twice, and of two jobs that collide only
 * one is moved.
 */
final class JobMoves {
    private static final int MOST_JUDGED = 4;

    /** A move restarts the job, so it has to be worth that. */
    private static final double LEAST_GAIN = 0.1;

    private record Move(List<HostPool.Host> hosts, Forecast forecast, Prediction prediction) {}

    private final Diagnosis diagnosis;
    private final HostPool pool;
    private final Set<HostPool.Host> free;
    private final List<String> notes;
    private Forecast forecast;

    JobMoves(Diagnosis diagnosis, Forecast forecast, HostPool pool, DrainList drains, List<String> notes) {
        this.diagnosis = diagnosis;
        this.forecast = forecast;
        this.pool = pool;
        this.notes = notes;
        free = pool.free()
                .filter(host -> drains.find(host.name())
                                .map(drains::troubles)
                                .orElse(List.of())
                                .isEmpty()
                        && JobList.isOneName(host.name()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    List<Remedy> find() {
        List<Verdict> held = diagnosis.verdicts().stream()
                .filter(verdict -> verdict.cause() == Verdict.Cause.FABRIC
                        && !verdict.roots().isEmpty()
                        && pool.runs(verdict.job().id()))
                .sorted(Comparator.comparingDouble(
                                (Verdict verdict) -> verdict.stretch().factor())
                        .reversed())
                .toList();
        if (held.size() > MOST_JUDGED) {
            notes.add("Other hosts were sought only for the worst " + MOST_JUDGED + " of the " + held.size()
                    + " jobs that the fabric slows.");
        }
        List<Remedy> remedies = new ArrayList<>();
        held.stream().limit(MOST_JUDGED).forEach(verdict -> judge(verdict).ifPresent(remedies::add));
        return remedies;
    }

    private Optional<Remedy> judge(Verdict verdict) {
        Job job = verdict.job();
        Score before = forecast.now();
        Double speed = before.speedByJob().get(job.id());
        if (speed == null || speed > 1 - LEAST_GAIN) {
            return Optional.empty();
        }
        List<String> names = job.hosts().stream().distinct().toList();
        List<HostPool.Host> own =
                names.stream().map(pool::named).flatMap(Optional::stream).toList();
        if (own.size() < names.size() || !JobList.isOneName(job.id()) || !areOfOneKind(own)) {
            notes.add("No move is sought for job " + job.id()
                    + ": it needs a plain id, and known hosts of one kind with plain names.");
            return Optional.empty();
        }
        Move best = null;
        for (List<HostPool.Host> hosts : Placements.of(diagnosis.topology(), own, free, atFault(verdict))) {
            Forecast moved = forecast.moving(job.id(), adapters(own, hosts));
            Prediction prediction = new Prediction(before, moved.now());
            double needed = best == null ? LEAST_GAIN : best.prediction().gainOf(job.id()) + Forecast.NOISE;
            if (prediction.gainOf(job.id()) >= needed && !prediction.slowsAJob()) {
                best = new Move(hosts, moved, prediction);
            }
        }
        if (best == null) {
            notes.add(
                    "No free hosts were found on which job " + job.id() + " would run faster without slowing another.");
            return Optional.empty();
        }
        return Optional.of(make(verdict, names, best));
    }

    private static boolean areOfOneKind(List<HostPool.Host> hosts) {
        return hosts.stream()
                .allMatch(host -> JobList.isOneName(host.name())
                        && !host.links().isEmpty()
                        && host.kind().equals(hosts.get(0).kind())
                        && host.links().size() == hosts.get(0).links().size());
    }

    private static Set<Integer> atFault(Verdict verdict) {
        Set<Integer> links = new HashSet<>();
        for (Root root : verdict.roots()) {
            links.addAll(root.victims());
            root.flows().forEach(flow -> links.add(flow.source()));
        }
        return links;
    }

    /** Rank for rank, and rail for rail. */
    private static Map<Integer, Integer> adapters(List<HostPool.Host> from, List<HostPool.Host> to) {
        Map<Integer, Integer> links = new HashMap<>();
        for (int rank = 0; rank < from.size(); rank++) {
            for (int rail = 0; rail < from.get(rank).links().size(); rail++) {
                links.put(from.get(rank).links().get(rail), to.get(rank).links().get(rail));
            }
        }
        return links;
    }

    private Remedy make(Verdict verdict, List<String> oldHosts, Move move) {
        forecast = move.forecast();
        move.hosts().forEach(free::remove);
        String job = verdict.job().id();
        String kind = move.hosts().get(0).kind();
        long left = free.stream().filter(host -> host.kind().equals(kind)).count();
        List<String> hosts = move.hosts().stream().map(HostPool.Host::name).toList();
        int link = verdict.roots().get(0).link();
        return new Remedy(
                Remedy.Kind.MOVE_JOB,
                diagnosis.topology().portId(link),
                job,
                hosts,
                "Job " + job + " is slowed " + Wording.times(verdict.stretch().factor()) + " at "
                        + Wording.link(diagnosis.topology(), link)
                        + ". Move it after its next checkpoint, since that restarts it. If it cannot be requeued, submit it again with: "
                        + RemedyCommands.submit(hosts),
                RemedyCommands.requeue(job, hosts),
                RemedyCommands.requeue(job, oldHosts),
                "That leaves " + Wording.count(left, "free host") + " of its kind, besides those that it gives up.",
                move.prediction());
    }
}
