package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.analytics.Wording;
import weir.analytics.hosts.DrainList;
import weir.analytics.hosts.HostTrouble;
import weir.fabric.jobs.JobList;

/** Puts the {@link DrainList} into commands. */
final class HostsToDrain {
    private HostsToDrain() {}

    static List<Remedy> remedies(DrainList drains, HostPool pool, JobList jobs, List<String> notes) {
        notes.addAll(drains.notes());
        Map<String, Long> inService = pool.all()
                .filter(HostPool.Host::isInService)
                .collect(Collectors.groupingBy(HostPool.Host::kind, HashMap::new, Collectors.counting()));
        Map<String, String> spelling = drains.schedulersNames(jobs);
        List<Remedy> remedies = new ArrayList<>();
        drains.drained().forEach((key, troubles) -> {
            HostTrouble trouble = troubles.get(0);
            String name = spelling.getOrDefault(key, trouble.host());
            // A host that has left the topology is not in the pool.
            HostPool.Host host = pool.named(key)
                    .orElse(new HostPool.Host(name, List.of(), jobs.hostStates().getOrDefault(name, ""), false));
            String subject = "Host " + host.name() + " " + trouble.kind().clause();
            if (!host.isInService()) {
                notes.add(subject + ", and is already " + host.state() + ".");
            } else if (!JobList.isOneName(host.name())) {
                notes.add(subject + ". No command is given, since Slurm would not read that name as one host.");
            } else {
                long left = inService.merge(host.kind(), pool.named(key).isPresent() ? -1L : 0L, Long::sum);
                remedies.add(new Remedy(
                        Remedy.Kind.DRAIN_HOST,
                        trouble.place(),
                        null,
                        List.of(host.name()),
                        subject + ". Drain it: running jobs go on, and no new one starts there.",
                        List.of(RemedyCommands.drain(
                                host.name(), "InfiniBand: " + trouble.kind().clause())),
                        List.of(RemedyCommands.resume(host.name())),
                        "That leaves " + Wording.count(left, "host") + " of its kind in service.",
                        null));
            }
        });
        return remedies;
    }
}
