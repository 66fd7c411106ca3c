package weir.formats.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobState;
import weir.formats.draft.JobsDraft;
import weir.formats.input.WarningLog;

/**
 * One job or node of Slurm's JSON. Later versions wrap numbers as {@code {set, infinite, number}} and give states as
 * lists, and sacct nests what squeue has at the top; each value is looked for in all its places.
 */
record JsonEntry(JsonNode entry, JobsDraft draft, Consumer<String> warn) {
    /** Slurm's NO_VAL, which older versions print for a number that is not set. */
    private static final long NOT_SET = 0xFFFF_FFFEL;

    /** @param list the key of the list that holds the entry */
    void read(String list) {
        switch (list) {
            case "jobs" -> readJob();
            case "sinfo" -> readHosts(words("/nodes/nodes"), words("/node/state"));
            case "nodes" ->
                readHosts(
                        words("/name"),
                        Stream.concat(words("/state").stream(), words("/state_flags").stream())
                                .toList());
            default -> warn.accept("Slurm reported " + WarningLog.quote(text("/description", "/error")));
        }
    }

    private void readJob() {
        String id = id();
        if (id.isEmpty()) {
            warn.accept("a job without a job_id is left out");
            return;
        }
        String state = States.ofJob(words("/job_state", "/state/current"));
        List<String> hosts = hosts(text("/nodes"));
        long rawId = number("/job_id");
        draft.add(
                text("/cluster"),
                new Job(
                        id,
                        text("/name"),
                        hosts,
                        text("/user_name", "/user"),
                        state,
                        JobState.phaseOf(state) == JobState.Phase.WAITING ? null : time("/start_time", "/time/start"),
                        RowReader.isUnfinished(state) ? null : time("/end_time", "/time/end"),
                        text("/account"),
                        Gpus.of(allocated(), text("/tres_per_node"), hosts.size()),
                        rawId < 0 ? "" : Long.toString(rawId)));
    }

    /** squeue has them as the tables do, and sacct as a list of objects. */
    private String allocated() {
        JsonNode list = entry.at("/tres/allocated");
        return list.isArray()
                ? list.valueStream()
                        .map(item -> item.path("type").asText() + "/"
                                + item.path("name").asText() + "="
                                + item.path("count").asText())
                        .collect(Collectors.joining(","))
                : text("/tres_alloc_str");
    }

    /** The id as the tables print it, so that one job read from both is one job. */
    private String id() {
        long array = number("/array_job_id", "/array/job_id");
        long task = number("/array_task_id", "/array/task_id");
        String tasks = text("/array_task_string", "/array/task");
        long leader = number("/het_job_id", "/het/job_id");
        long offset = number("/het_job_offset", "/het/job_offset");
        if (array > 0 && !tasks.isEmpty() && !tasks.startsWith("0x")) {
            return array + "_[" + tasks + "]";
        }
        if (array > 0 && task >= 0) {
            return array + "_" + task;
        }
        if (leader > 0 && offset >= 0) {
            return leader + "+" + offset;
        }
        long own = number("/job_id");
        return own >= 0 ? Long.toString(own) : text("/job_id");
    }

    private void readHosts(List<String> lists, List<String> flags) {
        if (!flags.isEmpty()) {
            String state = States.ofHost(flags);
            hosts(String.join(",", lists)).forEach(host -> draft.hostState(host, state));
        }
    }

    private List<String> hosts(String list) {
        try {
            return SlurmRow.meansNoHosts(list) ? List.of() : draft.shared(HostList.expand(list));
        } catch (IllegalArgumentException e) {
            warn.accept(e.getMessage() + ", so its hosts are left out: " + WarningLog.quote(list));
            return List.of();
        }
    }

    private @Nullable Instant time(String... paths) {
        long seconds = number(paths);
        return seconds > 0 ? Instant.ofEpochSecond(seconds) : null;
    }

    /** The first that is set, or -1. */
    private long number(String... paths) {
        return Arrays.stream(paths)
                .map(entry::at)
                .filter(value -> value.path("set").asBoolean(true)
                        && !value.path("infinite").asBoolean(false))
                .map(value -> value.isObject() ? value.path("number") : value)
                .filter(JsonNode::isNumber)
                .mapToLong(JsonNode::asLong)
                .filter(number -> number < NOT_SET)
                .findFirst()
                .orElse(-1);
    }

    private String text(String... paths) {
        return words(paths).stream().findFirst().orElse("");
    }

    private List<String> words(String... paths) {
        List<JsonNode> values = new ArrayList<>();
        for (String path : paths) {
            JsonNode value = entry.at(path);
            if (value.isArray()) {
                value.forEach(values::add);
            } else {
                values.add(value);
            }
        }
        return values.stream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
