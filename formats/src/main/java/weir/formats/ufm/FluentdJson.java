package weir.formats.ufm;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.regex.Pattern;
import weir.formats.draft.Draft;
import weir.formats.input.InputFile;
import weir.formats.input.TextLines;
import weir.formats.input.WarningLog;
import weir.formats.reader.FileFormat;
import weir.formats.reader.Place;

/** Reads the messages that UFM's plugin streams to Fluentd. Any object that names a GUID and a port is a row. */
final class FluentdJson implements FileFormat {
    private static final Pattern PORT = Pattern.compile("(?i)\"port_num(?:ber)?\"\\s*+:");
    private static final Pattern GUID = Pattern.compile("(?i)\"(?:node_guid|port_guid|source_id)\"\\s*+:");

    private final DataUnit unit;
    private final SampleSink sink;
    private final FieldNames names = new FieldNames();

    FluentdJson(DataUnit unit, SampleSink sink) {
        this.unit = unit;
        this.sink = sink;
    }

    @Override
    public String name() {
        return "UFM Fluentd JSON";
    }

    @Override
    public boolean recognises(InputFile file, byte[] head) {
        String text = TextLines.decode(head);
        return PORT.matcher(text).find() && GUID.matcher(text).find();
    }

    @Override
    public void read(InputStream in, Place place) throws IOException {
        Rows rows = new Rows(place, sink);
        try (JsonParser json =
                new JsonFactory().createParser(new ObjectsOnly(new BufferedReader(TextLines.decode(in))))) {
            while (json.nextToken() != null) {
                readValue(json, "", rows, place);
            }
        } catch (JsonProcessingException e) {
            place.warnAt(
                    e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr()),
                    "the JSON is cut or damaged, and the rest is not read: "
                            + WarningLog.quote(e.getOriginalMessage()));
        } finally {
            rows.flush();
        }
    }

    @Override
    public void finish(Draft draft) {
        sink.finish(draft);
    }

    /** @param time that of the enclosing message, for a row without its own */
    private void readValue(JsonParser json, String time, Rows rows, Place place) throws IOException {
        if (json.currentToken() == JsonToken.START_ARRAY) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                readValue(json, time, rows, place);
            }
        } else if (json.currentToken() == JsonToken.START_OBJECT) {
            UfmRow row = new UfmRow(json.currentTokenLocation().getLineNr(), unit);
            row.put(Field.Fact.TIME, time);
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                Field field = names.find(name);
                if (json.nextToken().isStructStart()) {
                    readValue(json, row.text(Field.Fact.TIME), rows, place);
                } else if (field != null) {
                    int line = json.currentTokenLocation().getLineNr();
                    row.putOrWarn(field, name, json.getText().strip(), message -> place.warnAt(line, message));
                }
            }
            if (row.namesAPort() || !row.counters.isEmpty()) {
                rows.add(row);
            }
        }
    }

    /** Blanks what stands between the outermost objects, such as a prompt, or the time and tag in Fluentd's log. */
    private static final class ObjectsOnly extends Reader {
        private final Reader in;
        private int depth;
        private boolean inString;
        private boolean escaped;

        ObjectsOnly(Reader in) {
            this.in = in;
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            for (int at = offset; at < offset + count; at++) {
                char c = into[at];
                if (inString) {
                    inString = escaped || c != '"';
                    escaped = !escaped && c == '\\';
                } else if (c == '{') {
                    depth++;
                } else if (depth == 0) {
                    into[at] = c == '\n' ? c : ' ';
                } else {
                    depth -= c == '}' ? 1 : 0;
                    inString = c == '"';
                }
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
