package weir.formats.slurm;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the GPUs in a list of Slurm's trackable or generic resources. */
final class Gpus {
    /** {@code gres/gpu=16}, {@code gres/gpu:h100=16}, {@code gres:gpu:h100:8}, {@code gpu:8(IDX:0-7)} or {@code gpu}. */
    private static final Pattern ITEM = Pattern.compile(
            "(?:gres[/:])?gpu(?<type>:(?!\\d++(?:$|\\())[\\w.-]++)?(?:[:=](?<count>\\d{1,7}+))?(?:\\(.*)?");

    private static final int MOST = 10_000_000;

    private Gpus() {}

    /** All that a job has, or 0 if neither list tells. */
    static int of(String inAll, String perHost, int hosts) {
        long all = count(inAll, false);
        return (int) Math.min(MOST, all > 0 ? all : count(perHost, true) * hosts);
    }

    /** An item without a type includes those with one. Only a request may leave out its count, so elsewhere that is a cut. */
    private static long count(String list, boolean isRequest) {
        long untyped = 0;
        long typed = 0;
        for (String text : list.split(",", -1)) {
            Matcher item = ITEM.matcher(text.strip());
            if (item.matches() && (isRequest || item.group("count") != null)) {
                int count = item.group("count") == null ? 1 : Integer.parseInt(item.group("count"));
                if (item.group("type") == null) {
                    untyped += count;
                } else {
                    typed += count;
                }
            }
        }
        return Math.max(untyped, typed);
    }
}
