package weir.formats.slurm;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.jobs.JobState;

/** Slurm's words for the states of jobs and hosts, brought from their short and cut forms to the long one. */
final class States {
    private static final Map<String, String> JOB =
            Stream.of(JobState.values()).collect(Collectors.toUnmodifiableMap(JobState::code, JobState::name));
    /** The flags that squeue shows in place of the base state. SIGNALING is left out, since it would hide that one. */
    private static final List<String> JOB_FLAGS =
            List.of(("COMPLETING STAGE_OUT CONFIGURING EXPEDITING RESIZING REQUEUED "
                            + "REQUEUE_FED REQUEUE_HOLD SPECIAL_EXIT STOPPED REVOKED RESV_DEL_HOLD")
                    .split(" ", -1));

    private static final Map<String, String> HOST = pairs("alloc:allocated block:blocked comp:completing down:down "
            + "drain:drained drng:draining fail:fail failg:failing futr:future idle:idle inval:inval maint:maint "
            + "mix:mixed npc:perfctrs plnd:planned pow_dn:powered_down pow_up:powering_up resv:reserved "
            + "unk:unknown boot:reboot powring_dn:powering_down powered_dn:powered_down ext:external cloud:cloud");
    private static final Pattern WORD = Pattern.compile("([A-Za-z_]++)([*~#!%$@^+-]*+)");
    private static final int SHORTEST_CUT = 2;

    private States() {}

    /** The job state that this is, such as {@code RUNNING} for {@code R}, or {@code CANCELLED by 1200} for itself. */
    static Optional<String> ofJob(String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        if (upper.startsWith("CANCELLED ")) {
            return Optional.of("CANCELLED" + (upper.matches(".* BY \\d++") ? text.substring(text.indexOf(' ')) : ""));
        }
        // squeue's usual column cuts the one short form of three letters.
        return longForm(JOB, upper.equals("OO") ? "OOM" : upper.replace("+", ""));
    }

    /** Whether this can only be a job's state, even in a column that has no heading. */
    static boolean isJobState(String text) {
        return JOB.containsKey(text)
                || (text.matches("[A-Z_]{4,}+(?: by \\d++)?\\+?") && ofJob(text).isPresent());
    }

    /** The word that squeue would print for a base state and its flags, as JSON lists them. */
    static String ofJob(List<String> flags) {
        return Stream.concat(JOB_FLAGS.stream().filter(flags::contains), flags.stream())
                .findFirst()
                .map(word -> ofJob(word).orElse(word))
                .orElse("");
    }

    /** The host state that this is, with sinfo's marks, such as {@code *} for a host that does not respond. */
    static Optional<String> ofHost(String text) {
        Matcher word = WORD.matcher(text.toLowerCase(Locale.ROOT));
        return word.matches() ? longForm(HOST, word.group(1)).map(state -> state + word.group(2)) : Optional.empty();
    }

    /** The word that sinfo would print for a base state and its flags, as JSON lists them. */
    static String ofHost(List<String> flags) {
        List<String> words =
                flags.stream().map(flag -> flag.toLowerCase(Locale.ROOT)).toList();
        String state = words.get(0);
        if (words.contains("drain")) {
            boolean busy = Stream.of("allocated", "mixed", "completing").anyMatch(words::contains);
            state = busy ? "draining" : "drained";
        } else if (state.equals("idle") && words.contains("maintenance")) {
            state = "maint";
        } else if (state.equals("idle") && words.contains("reserved")) {
            state = "reserved";
        }
        return state + (words.contains("not_responding") ? "*" : "");
    }

    private static Optional<String> longForm(Map<String, String> words, String word) {
        if (words.containsKey(word) || words.containsValue(word)) {
            return Optional.of(words.getOrDefault(word, word));
        }
        List<String> longer = words.values().stream()
                .filter(full -> full.startsWith(word))
                .distinct()
                .toList();
        if (word.length() < SHORTEST_CUT || longer.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(longer.size() == 1 ? longer.get(0) : word);
    }

    static Map<String, String> pairs(String text) {
        return Arrays.stream(text.split(" "))
                .map(pair -> pair.split(":", 2))
                .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
    }
}
