package weir.formats.sysfs;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.OptionalLong;
import weir.formats.draft.Draft;
import weir.formats.input.Bytes;
import weir.formats.input.InputFile;
import weir.formats.input.Timestamps;
import weir.formats.reader.FileFormat;
import weir.formats.reader.Place;

/** Reads a copy of the tree. A file holds one bare value, so it is recognised by its path. */
public final class SysfsTree implements FileFormat {
    private static final int PAGE_BYTES = 4096;

    private final Devices devices = new Devices();

    @Override
    public String name() {
        return "sysfs tree";
    }

    @Override
    public boolean recognises(InputFile file, byte[] head) {
        return SysfsPath.of(file.name()).isPresent();
    }

    @Override
    public void read(InputStream in, Place place) throws IOException {
        SysfsPath path = SysfsPath.of(place.file().name()).orElseThrow();
        if (path.isUsed()) {
            String text = SysfsPort.text(in.readNBytes(PAGE_BYTES));
            // An archive that is cut within a value has only the value's first digits.
            if (in instanceof Bytes bytes) {
                Optional<String> failure = bytes.takeFailure();
                if (failure.isPresent()) {
                    place.warn(failure.get());
                    return;
                }
            }
            devices.add("", "", path, text, place, time(path));
        }
    }

    @Override
    public void finish(Draft draft) {
        devices.finish(draft);
    }

    /** The time in the name of the nearest folder or archive above the device. */
    private static OptionalLong time(SysfsPath path) {
        String[] names = path.device().split("!?/", -1);
        for (int depth = names.length - 2; depth >= 0; depth--) {
            OptionalLong named = Timestamps.inName(names[depth]);
            if (named.isPresent()) {
                return named;
            }
        }
        return OptionalLong.empty();
    }
}
