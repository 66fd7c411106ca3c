package weir.ingest;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import weir.fabric.sweep.Message;
import weir.formats.envelope.SweepFile;

/** Writes a sweep file, and returns once it is on the disk. */
public final class DurableFile {
    private DurableFile() {}

    public static void write(Path file, List<Message> messages) throws IOException {
        try (FileChannel channel = FileChannel.open(
                        file,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.TRUNCATE_EXISTING);
                SweepFile.Writer writer = new SweepFile.Writer(Channels.newOutputStream(channel))) {
            writer.write(messages);
            channel.force(false);
        }
    }

    /** Renames within a folder, and returns once the new name is on the disk too. */
    public static void rename(Path file, Path target) throws IOException {
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(target.resolveSibling("."))) {
            folder.force(true);
        }
    }
}
