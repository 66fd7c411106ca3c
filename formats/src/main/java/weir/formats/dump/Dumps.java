package weir.formats.dump;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.Nanos;
import weir.formats.FileRead;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.draft.Draft;
import weir.formats.draft.Room;
import weir.formats.input.Bytes;
import weir.formats.input.InputFile;
import weir.formats.input.Unpacker;
import weir.formats.reader.Format;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;
import weir.formats.reader.Transcript;
import weir.formats.ufm.DataUnit;

/**
 * Reads files, folders and archives, recognising each file by its content. What cannot be read becomes a warning.
 * Every method throws {@link UnusableInputException} if a path is missing, a limit is passed, or no file is of a known
 * kind.
 */
public final class Dumps {
    private static final Pattern WORKBOOK_PART = Pattern.compile("(?i)\\.(?:xls[xm]|ods)!/");

    private final List<Format> formats;
    private final Draft draft;
    private final List<FileRead> files = new ArrayList<>();
    private final Limits limits;

    private Dumps(Limits limits, DataUnit ufmUnit) {
        this.formats = Formats.all(ufmUnit);
        this.limits = limits;
        this.draft = new Draft(new Room(limits.heldBytes()));
    }

    public static Contents read(List<Path> paths) {
        return read(paths, Limits.DEFAULT, DataUnit.WORDS);
    }

    /** @param ufmUnit what the data counters of UFM's telemetry count */
    public static Contents read(List<Path> paths, Limits limits, DataUnit ufmUnit) {
        Dumps dumps = new Dumps(limits, ufmUnit);
        Unpacker unpacker = dumps.unpacker();
        paths.forEach(unpacker::walk);
        return dumps.contents(paths.stream().map(Path::toString).collect(Collectors.joining(", ")));
    }

    /** Reads one file or archive, and leaves the stream open. */
    public static Contents read(String name, InputStream in) {
        return read(name, in, Limits.DEFAULT);
    }

    public static Contents read(String name, InputStream in, Limits limits) {
        return read(name, in, limits, DataUnit.WORDS);
    }

    public static Contents read(String name, InputStream in, Limits limits, DataUnit ufmUnit) {
        Dumps dumps = new Dumps(limits, ufmUnit);
        dumps.unpacker().open(new InputFile(name, Nanos.now()), in);
        return dumps.contents(name);
    }

    public static Contents readText(String name, String text) {
        return read(name, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }

    private Unpacker unpacker() {
        return new Unpacker(limits, draft.problems(), this::readFile);
    }

    private void readFile(InputFile file, Bytes bytes) {
        Place place = new Place(file, draft);
        List<String> found = Transcript.read(formats, place, bytes, limits.lineBytes());
        files.add(new FileRead(file.name(), found.isEmpty() ? null : String.join(", ", found)));
        bytes.takeFailure().ifPresent(place::warn);
        if (found.isEmpty()) {
            place.warnAt(
                    0,
                    bytes.head().length == 0
                            ? "the file is empty"
                            : "not a kind of file that Weir reads" + nearMisses(place) + known());
        }
    }

    private Contents contents(String what) {
        formats.forEach(format -> format.finish(draft));
        if (files.stream().allMatch(file -> file.format() == null)) {
            String cause = draft.problems().list().stream()
                    .findFirst()
                    .map(Warning::toString)
                    .orElse(what + ": holds no files");
            throw new UnusableInputException((files.size() > 1 ? "nothing in " + what + " could be read; " : "")
                    + cause
                    + (cause.endsWith(known()) ? "" : known()));
        }
        return Contents.of(what, draft, files);
    }

    private String nearMisses(Place place) {
        if (WORKBOOK_PART.matcher(place.file().name()).find()) {
            return "; save the workbook's sheet as CSV";
        }
        return formats.stream()
                .flatMap(format -> format instanceof TextFormat text ? text.nearMiss(place).stream() : Stream.empty())
                .map(miss -> "; " + miss)
                .collect(Collectors.joining());
    }

    private String known() {
        return formats.stream().map(Format::name).collect(Collectors.joining(", ", " (known kinds: ", ")"));
    }
}
