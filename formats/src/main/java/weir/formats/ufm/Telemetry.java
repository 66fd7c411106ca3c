package weir.formats.ufm;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import weir.fabric.Nanos;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.draft.Draft;
import weir.formats.draft.Room;
import weir.formats.input.InputFile;
import weir.formats.input.Unpacker;
import weir.formats.reader.Format;
import weir.formats.reader.Place;
import weir.formats.reader.Transcript;

/** UFM's telemetry, from files or from a live endpoint. An endpoint's samples are kept as they are. */
public final class Telemetry {

    /** The samples in one answer, oldest first, and what could not be read. */
    public record Answer(List<PortSample> samples, List<Warning> warnings) {}

    private Telemetry() {}

    /** The three formats, for one read of files. */
    public static List<Format> formats(DataUnit unit) {
        return formats(unit, new DraftSink());
    }

    private static List<Format> formats(DataUnit unit, SampleSink sink) {
        return List.of(new FluentdJson(unit, sink), PrometheusText.format(unit, sink), TelemetryCsv.format(unit, sink));
    }

    /**
     * Reads an answer in any of the three formats. It needs no topology.
     *
     * @throws UnusableInputException past a limit
     */
    public static Answer read(String name, InputStream in, DataUnit unit, Limits limits) {
        List<PortSample> samples = new ArrayList<>();
        List<Format> formats = formats(unit, (found, place) -> samples.addAll(found));
        Draft draft = new Draft(new Room(limits.heldBytes()));
        Unpacker unpacker = new Unpacker(limits, draft.problems(), (file, bytes) -> {
            Place place = new Place(file, draft);
            Transcript.read(formats, place, bytes, limits.lineBytes());
            bytes.takeFailure().ifPresent(place::warn);
        });
        unpacker.open(new InputFile(name, Nanos.now()), in);
        return new Answer(List.copyOf(samples), draft.problems().list());
    }
}
