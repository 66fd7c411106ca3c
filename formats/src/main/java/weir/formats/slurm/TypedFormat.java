package weir.formats.slurm;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The header that a command such as {@code squeue -h -o '%i|%N'} left out, made from its format. */
final class TypedFormat {
    private static final Pattern OPTION = Pattern.compile("\\b(?<tool>squeue|sinfo|sacct) (?:.* )?"
            + "(?<option>-[a-zA-Z]*[oO] ?|--[fF]ormat[= ])(?<format>'[^']*+'|\"[^\"]*+\"|\\S++)");
    private static final Pattern LETTER = Pattern.compile("%(\\.?)(\\d{0,3}+)([a-zA-Z])");
    private static final Pattern NAMED = Pattern.compile("([\\w-]++)(?::(\\.?)(\\d{0,3}+)([^,]*+))?,?");
    private static final Map<String, String> HEADINGS = States.pairs(
            "i:JOBID A:JOBIDRAW j:NAME u:USER T:STATE t:ST N:NODELIST R:NODELIST(REASON) D:NODES S:START e:END"
                    + " a:ACCOUNT b:TRES_PER_NODE");

    private TypedFormat() {}

    static Optional<String> header(String command) {
        Matcher option = OPTION.matcher(command);
        if (!option.find()) {
            return Optional.empty();
        }
        String format = option.group("format").replaceAll("^['\"]|['\"]$", "");
        if (option.group("tool").equals("sacct")) {
            return Optional.of(format.replaceAll("%-?\\d+", "").replace(',', '|'));
        }
        if (option.group("option").matches("--Format.|-\\w*O ?")) {
            return Optional.of(NAMED.matcher(format)
                    .replaceAll(field -> field.group(3) == null
                            ? padded(field.group(1), "", Integer.toString(Aligned.USUAL_WIDTH))
                            : Matcher.quoteReplacement(
                                    padded(field.group(1), field.group(2), field.group(3)) + field.group(4))));
        }
        boolean sinfo = option.group("tool").equals("sinfo");
        return Optional.of(LETTER.matcher(format).replaceAll(field -> {
            String letter = sinfo ? field.group(3).replace('n', 'N').replaceFirst("[^NTt]", "") : field.group(3);
            return padded(HEADINGS.getOrDefault(letter, "X"), field.group(1), field.group(2));
        }));
    }

    private static String padded(String heading, String dot, String width) {
        String blanks = " ".repeat(width.isEmpty() ? 0 : Math.max(0, Integer.parseInt(width) - heading.length()));
        return dot.isEmpty() ? heading + blanks : blanks + heading;
    }
}
