package weir.formats.mlxlink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.formats.draft.Draft;
import weir.formats.draft.PortClue;
import weir.formats.draft.Room;
import weir.formats.input.InputFile;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads what {@code mlxlink --json} prints, alone or in a terminal session. The JSON names neither its device nor its
 * port, so each document keeps the command line above it and its file's name as a {@link PortClue}.
 */
public final class Mlxlink implements TextFormat {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int LONGEST_DOCUMENT = 1 << 20;

    private static final Pattern RESULT =
            Pattern.compile("\\s*+\\{?\\s*+\"result\"\\s*+:\\s*+(?:\\{|\\{\\s*+\"output\".*)?");
    private static final Pattern STATUS = Pattern.compile(
            "\\s*+(?:\"status\"(?: :|: \\{)|\\{?\\s*+\"(?:status|result)\"\\s*+:\\s*+(?:null.*|\\{\\s*+\"(?:code|message)\".*))");
    private static final Pattern OF_JSON = Pattern.compile("\\s*+(?:[{}\\]\"\\d]|\\[\\s*+(?:[\"\\]]|$)).*");
    private static final Pattern TOOL = Pattern.compile("\\bm(?:lx|st)link\\b");
    private static final Pattern DEVICE = Pattern.compile("\\s(?:-d|--device)[ =]++[\"']?([^\\s\"']++)");
    private static final Pattern LABEL = Pattern.compile("\\s(?:-p|--port)[ =]++[\"']?([^\\s\"']++)");
    private static final Pattern REMOTE = Pattern.compile("\\b(?:ssh|pdsh|clush|srun)\\b");
    private static final Pattern SSH = Pattern.compile("\\bssh\\s++(?:[\\w.-]++@)?(\\w[\\w.-]*+)\\s");
    private static final Pattern PROMPT_HOST = Pattern.compile("@([\\w.-]++)|^([A-Za-z][\\w.-]*+)");

    private record Target(String host, String device, String label) {}

    private record Read(Target target, int line, PortDiagnostics found) {}

    private final Map<InputFile, List<Read>> reads = new LinkedHashMap<>();

    @Override
    public String name() {
        return "mlxlink JSON";
    }

    @Override
    public boolean startsAt(String line, Place place) {
        return (line.contains("\"result\"") || line.contains("\"status\""))
                && (RESULT.matcher(line).matches() || STATUS.matcher(line).matches());
    }

    @Override
    public Optional<String> nearMiss(Place place) {
        return TOOL.matcher(place.command() + " " + place.file().baseName().replace('_', ' '))
                        .find()
                ? Optional.of("run mlxlink with --json")
                : Optional.empty();
    }

    @Override
    public Section open(Place place) {
        return new Output(place);
    }

    @Override
    public void finish(Draft draft) {
        reads.forEach((file, own) -> {
            boolean onePort = own.stream().map(Read::target).distinct().count() == 1;
            String path = file.folder().substring(file.folder().lastIndexOf('/') + 1) + "/" + file.baseName();
            draft.room().release(Room.Item.SIGNAL, own.size());
            for (Read read : own) {
                Target target = read.target();
                PortClue clue = new PortClue(path, target.host(), target.device(), target.label(), onePort);
                draft.diagnostics().add(clue, file.name(), read.line(), read.found());
            }
        });
        reads.clear();
    }

    private static Target target(Place place) {
        Matcher tool = TOOL.matcher(place.command());
        if (!tool.find()) {
            return new Target("", "", "");
        }
        String before = place.command().substring(0, tool.start());
        String options = place.command().substring(tool.end());
        String host = REMOTE.matcher(before).find() ? first(SSH, before) : hostOf(place.prompt());
        return new Target(host, first(DEVICE, options), first(LABEL, options));
    }

    private static String hostOf(String prompt) {
        List<String> names = PROMPT_HOST
                .matcher(prompt)
                .results()
                .map(name -> name.group().replace("@", ""))
                .toList();
        return names.isEmpty() ? "" : names.get(names.size() - 1);
    }

    /** A shell's variable is no value. */
    private static String first(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() && !found.group(1).contains("$") ? found.group(1) : "";
    }

    /** The documents below one command line. */
    private final class Output implements Section {

        private final Place place;
        private final Target target;
        private final List<Read> own = new ArrayList<>();
        private final Set<String> sectionsAtTimes = new HashSet<>();
        private final StringBuilder text = new StringBuilder();
        private int depth;
        private int firstLine;
        private boolean ofSeveralPorts;

        Output(Place place) {
            this.place = place;
            target = target(place);
        }

        @Override
        public boolean read(String line) {
            if (depth > 0 && line.equals("{") && text.charAt(text.length() - 2) != ':') {
                endCut();
            }
            if (depth == 0) {
                if (!startsAt(line, place)) {
                    return false;
                }
                firstLine = place.line();
                // The brace may have stood on a line of its own, which says nothing of the format.
                if (!line.stripLeading().startsWith("{")) {
                    append("{");
                }
            } else if (!OF_JSON.matcher(line).matches()) {
                return false;
            }
            append(line);
            if (depth <= 0) {
                parse();
            } else if (text.length() > LONGEST_DOCUMENT) {
                endCut();
            }
            return true;
        }

        private void append(String line) {
            text.append(line).append('\n');
            boolean quoted = false;
            for (int at = 0; at < line.length(); at++) {
                switch (line.charAt(at)) {
                    case '\\' -> at++;
                    case '"' -> quoted = !quoted;
                    case '{' -> depth += quoted ? 0 : 1;
                    case '}' -> depth -= quoted ? 0 : 1;
                    default -> {}
                }
            }
        }

        private void parse() {
            try (MappingIterator<JsonNode> documents =
                    JSON.readerFor(JsonNode.class).readValues(text.toString())) {
                while (documents.hasNextValue()) {
                    take(documents.nextValue());
                }
            } catch (IOException e) {
                warn("mlxlink's JSON is damaged, and is left out");
            }
            text.setLength(0);
            depth = 0;
        }

        private void take(JsonNode document) {
            JsonNode output = document.path("result").path("output");
            JsonNode status = document.path("status");
            long nanos = place.readNanos();
            List<String> sections =
                    MlxlinkFigures.SECTIONS.stream().filter(output::has).toList();
            if (status.path("code").asInt() != 0) {
                warn("mlxlink reported "
                        + WarningLog.quote(status.path("message").asText()));
            } else if (sections.isEmpty()) {
                warn("this JSON holds none of mlxlink's figures of a network port; run it with -m and -c");
            }
            sections.forEach(section -> ofSeveralPorts |= !sectionsAtTimes.add(section + nanos));
            MlxlinkFigures.read(output, nanos, this::warn).ifPresent(found -> {
                place.draft().room().take(Room.Item.SIGNAL);
                own.add(new Read(target, firstLine, found));
            });
        }

        private void endCut() {
            warn("mlxlink's JSON is cut short, and is left out");
            text.setLength(0);
            depth = 0;
        }

        private void warn(String message) {
            place.warnAt(firstLine, message);
        }

        @Override
        public void close() {
            if (depth > 0) {
                endCut();
            }
            if (ofSeveralPorts) {
                warn("several runs of mlxlink follow each other, and nothing says which port each read;"
                        + " give each its own file, or its command line or time on a line above it");
            } else if (!own.isEmpty()) {
                reads.computeIfAbsent(place.file(), first -> new ArrayList<>()).addAll(own);
            }
        }
    }
}
