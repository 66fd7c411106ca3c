package weir.cli.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import weir.formats.UnusableInputException;

/** A file that is replaced whole or not at all, since OpenSM may read it at any moment. */
public final class OutputFile {
    /** What goes into the file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer writer) throws IOException;
    }

    /** Bytes that go into the file, and what else comes of making them. */
    @FunctionalInterface
    public interface Work<T> {
        T writeTo(OutputStream out) throws IOException;
    }

    private static final String TAKEN = "it exists. Choose another name, or remove it first";

    private final Path given;
    private final Path target;

    private OutputFile(Path given, Path target) {
        this.given = given;
        this.target = target;
    }

    /**
     * Tries the place now, before the work that is to fill it. A symbolic link is followed.
     *
     * @param option the one that gave the path. What the command's other options name must not be replaced.
     * @throws UnusableInputException if it cannot be written, or is an input or another output
     */
    public static OutputFile at(Path path, String option, Terminal terminal) {
        try {
            boolean exists = Files.exists(path);
            if (exists && !Files.isRegularFile(path)) {
                throw refused(path, Files.isDirectory(path) ? "it is a folder" : "it is not a plain file");
            }
            for (Path other : terminal.pathsBesides(option)) {
                if (exists
                        && Files.exists(other)
                        && (Files.isSameFile(path, other) || path.toRealPath().startsWith(other.toRealPath()))) {
                    throw refused(path, "it is also an input or another output, which would be lost");
                }
                if (path.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize())) {
                    throw refused(path, "two options name the same file");
                }
            }
            OutputFile file = new OutputFile(path, exists ? path.toRealPath() : path.toAbsolutePath());
            if (!Files.isDirectory(Objects.requireNonNull(file.target.getParent()))) {
                throw refused(path, "its folder does not exist");
            }
            Files.delete(file.newDraft());
            return file;
        } catch (IOException e) {
            throw refused(path, "no file can be made in its folder (" + e + ")");
        }
    }

    /** As {@link #at}, for a file that must not be there yet. */
    public static OutputFile fresh(Path path, String option, Terminal terminal) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw refused(path, TAKEN);
        }
        return at(path, option, terminal);
    }

    private static UnusableInputException refused(Path path, String cause) {
        return new UnusableInputException("Cannot write " + path + ": " + cause + ".");
    }

    /** As the user wrote it. */
    public String name() {
        return given.toString();
    }

    public void replace(Content content) throws IOException {
        replaceBy(out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            content.writeTo(writer);
            writer.close();
            return content;
        });
    }

    public <T> T replaceBy(Work<T> work) throws IOException {
        return write(newDraft(), true, work);
    }

    /** Only its owner can ever read the new file. One that has appeared in its place meanwhile is left alone. */
    public <T> T createPrivately(Work<T> work) throws IOException {
        return write(Files.createTempFile(Objects.requireNonNull(target.getParent()), ".weir-", ""), false, work);
    }

    private <T> T write(Path draft, boolean replaces, Work<T> work) throws IOException {
        // Ctrl-C ends the process without running the finally block.
        draft.toFile().deleteOnExit();
        try {
            T result;
            try (OutputStream out = Files.newOutputStream(draft)) {
                result = work.writeTo(out);
            }
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            if (!replaces) {
                Files.createFile(target); // Takes the name, or fails, in one step.
            } else if (Files.exists(target)) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } catch (FileAlreadyExistsException e) {
            throw refused(given, TAKEN);
        } catch (IOException e) {
            throw new IOException("Cannot write " + given + ": " + e.getMessage(), e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Unlike a temporary file, which only its owner can read, this one gets the usual permissions. */
    private Path newDraft() throws IOException {
        return Files.createFile(target.resolveSibling(".weir-" + UUID.randomUUID()));
    }
}
