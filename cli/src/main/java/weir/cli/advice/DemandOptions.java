package weir.cli.advice;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.cli.input.Inputs;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;

/** The files that tell a fabric's demand: a sheet, or counters and jobs to estimate it from. */
final class DemandOptions {
    @Option(names = "--demand", paramLabel = "F", description = "A sheet of source, destination, gbps and job.")
    private @Nullable Path sheet;

    @Option(
            names = "--counters",
            paramLabel = "PATH",
            arity = "1..*",
            description = "Sweeps taken under the tables of --routes, from which the demand is estimated.")
    private List<Path> counters = new ArrayList<>();

    @Option(names = "--jobs", paramLabel = "F", description = "The jobs, from squeue or sacct.")
    private @Nullable Path jobs;

    Optional<Path> sheet() {
        return Optional.ofNullable(sheet);
    }

    List<Path> counters() {
        return counters;
    }

    boolean isGiven() {
        return !counters.isEmpty() || sheet != null || jobs != null;
    }

    /** Reads the jobs, if given, and warns of their hosts that match no adapter. */
    @Nullable
    JobList jobs(Inputs inputs, Hosts hosts) {
        if (jobs == null) {
            return null;
        }
        JobList list = inputs.jobs(jobs);
        inputs.warnOfUnmatched(hosts, list);
        return list;
    }
}
