package weir.formats.slurm;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.input.InputFile;
import weir.formats.input.TextLines;
import weir.formats.reader.FileFormat;
import weir.formats.reader.Place;

/**
 * The {@code --json} output of squeue, sacct and sinfo, read one job or node at a time, so that a cut file gives those
 * that are whole. A prompt or title may stand above it.
 */
public final class SlurmJson implements FileFormat {
    private static final Pattern START = Pattern.compile("(?:[^{\\n]*+\\n\\s*+){0,3}\\s*+(?=\\{\\s*+\")");
    private static final Pattern SIGN = Pattern.compile(
            "\"(?:[Ss]lurm\"\\s*+:\\s*+\\{|sinfo\"\\s*+:\\s*+\\[|(?:job_state|accrue_time|allocation_nodes|last_backfill)\"\\s*+:)"
                    + "|\"jobs\"\\s*+:\\s*+\\[\\s*+\\{[^}]*\"(?:job_id|account)\"");
    private static final Set<String> LISTS = Set.of("jobs", "sinfo", "nodes", "errors");

    private String above = "";

    @Override
    public String name() {
        return "Slurm's JSON";
    }

    @Override
    public boolean recognises(InputFile file, byte[] head) {
        String text = TextLines.decode(head);
        Matcher start = START.matcher(text);
        boolean found = start.lookingAt() && SIGN.matcher(text).find();
        above = found ? start.group() : "";
        return found;
    }

    @Override
    public void read(InputStream in, Place place) throws IOException {
        Reader text = new BufferedReader(TextLines.decode(in));
        int linesAbove = (int) text.skip(above.length()) == 0 ? 0 : above.split("\n", -1).length - 1;
        try (JsonParser json = new ObjectMapper().createParser(text).disable(JsonParser.Feature.AUTO_CLOSE_SOURCE)) {
            boolean ended = false;
            try {
                while (json.nextToken() == JsonToken.START_OBJECT) {
                    ended = false;
                    readDocument(json, place, linesAbove);
                    ended = true;
                }
            } catch (JsonProcessingException e) {
                place.warnAt(
                        linesAbove + json.currentLocation().getLineNr(),
                        ended
                                ? "the text after the JSON was not read"
                                : "the JSON is damaged or cut here; the rest was not read");
            }
        }
    }

    private static void readDocument(JsonParser json, Place place, int linesAbove) throws IOException {
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            if (json.nextToken() != JsonToken.START_ARRAY || !LISTS.contains(key)) {
                json.skipChildren();
                continue;
            }
            while (json.nextToken() != JsonToken.END_ARRAY) {
                int line = linesAbove + json.currentTokenLocation().getLineNr();
                JsonNode entry = json.readValueAsTree();
                new JsonEntry(entry, place.draft().jobs(), message -> place.warnAt(line, message)).read(key);
            }
        }
    }
}
