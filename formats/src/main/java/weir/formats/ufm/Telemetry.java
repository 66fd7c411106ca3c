package weir.formats.ufm;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import weir.fabric.Nanos;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.draft.Draft;
import weir.formats.draft.Room;
import weir.formats.input.Bytes;
import weir.formats.input.InputFile;
import weir.formats.input.Unpacker;
import weir.formats.reader.Place;
import weir.formats.reader.Transcript;

/** Reads the answer of a live endpoint with the readers of files, but keeps the samples as they are. */
public final class Telemetry {
    private final FluentdJson json;
    private final PrometheusText prometheus;
    private final TelemetryCsv csv;

    /** The samples in one answer, oldest first, and what could not be read. */
    public record Answer(List<PortSample> samples, List<Warning> warnings) {}

    private Telemetry(DataUnit unit, SampleSink sink) {
        json = new FluentdJson(unit, sink);
        prometheus = new PrometheusText(unit, sink);
        csv = new TelemetryCsv(unit, sink);
    }

    /**
     * Reads an answer in any of the three formats. It needs no topology.
     *
     * @throws UnusableInputException past a limit
     */
    public static Answer read(String name, InputStream in, DataUnit unit, Limits limits) {
        List<PortSample> samples = new ArrayList<>();
        Telemetry formats = new Telemetry(unit, (found, place) -> samples.addAll(found));
        Draft draft = new Draft(new Room(limits.heldBytes()));
        new Unpacker(limits, draft.problems(), (file, bytes) -> formats.read(new Place(file, draft), bytes, limits))
                .open(new InputFile(name, Nanos.now()), in);
        return new Answer(List.copyOf(samples), draft.problems().list());
    }

    private void read(Place place, Bytes bytes, Limits limits) {
        if (json.recognises(place.file(), bytes.head())) {
            try {
                json.read(bytes, place);
            } catch (IOException e) {
                place.warn(Bytes.describe(e));
            }
        } else {
            new Transcript(List.of(prometheus, csv), place).read(bytes, limits.lineBytes());
        }
        bytes.takeFailure().ifPresent(place::warn);
    }
}
