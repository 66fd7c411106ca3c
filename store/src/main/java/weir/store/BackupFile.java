package weir.store;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * A backup that has been read through once and found whole. The file is a signature, a format version, and one gzip
 * stream: the {@link BackupContents}, then each table's binary {@code COPY} in pieces that begin with their length.
 */
public final class BackupFile {
    public static final int VERSION = 1;

    private static final byte[] SIGNATURE = "\211WEIRDB\n".getBytes(StandardCharsets.ISO_8859_1);
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final BackupContents contents;

    private BackupFile(Path path, BackupContents contents) {
        this.path = path;
        this.contents = contents;
    }

    /** @throws BackupRefusedException if it is no backup, is damaged, or comes from a newer Weir */
    public static BackupFile check(Path path) {
        if (!Files.isRegularFile(path)) {
            throw refused(path, Files.exists(path) ? "it is not a plain file" : "there is no such file");
        }
        try {
            // The checksum comes last, and nothing is believed before it.
            try (InputStream in = open(path)) {
                in.transferTo(OutputStream.nullOutputStream());
            }
            try (DataInputStream in = open(path)) {
                BackupContents contents = BackupContents.read(in);
                if (!Schema.MIGRATIONS.containsAll(contents.migrations())) {
                    throw refused(
                            path,
                            "a newer Weir wrote it, with schema version " + contents.schemaVersion()
                                    + ". Upgrade Weir");
                }
                return new BackupFile(path, contents);
            }
        } catch (EOFException e) {
            throw refused(path, "it is damaged: its end is missing");
        } catch (ZipException e) {
            throw refused(path, "it is damaged (" + e.getMessage() + ")");
        } catch (IOException e) {
            throw refused(path, "it cannot be read (" + e + ")");
        }
    }

    BackupContents contents() {
        return contents;
    }

    /** At the first table's first piece. */
    DataInputStream openRows() throws IOException {
        DataInputStream in = open(path);
        BackupContents.read(in);
        return in;
    }

    /** Ready for the first table's first piece. Closing it ends the file. */
    static DataOutputStream create(OutputStream file, BackupContents contents) throws IOException {
        file.write(SIGNATURE);
        file.write(ByteBuffer.allocate(Integer.BYTES).putInt(VERSION).array());
        GZIPOutputStream packed = new GZIPOutputStream(file, BUFFER_BYTES) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        };
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(packed, BUFFER_BYTES));
        contents.write(out);
        return out;
    }

    /** An empty piece ends a table. */
    static void writePiece(DataOutputStream out, byte[] piece) throws IOException {
        out.writeInt(piece.length);
        out.write(piece);
    }

    static byte[] readPiece(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    private static DataInputStream open(Path path) throws IOException {
        DataInputStream file = new DataInputStream(Files.newInputStream(path));
        try {
            if (!Arrays.equals(file.readNBytes(SIGNATURE.length), SIGNATURE)) {
                throw refused(path, "it is not a file of 'weir backup'");
            }
            int version = file.readInt();
            if (version != VERSION) {
                throw refused(
                        path,
                        version < 1
                                ? "it is damaged: it has no format version"
                                : "a newer Weir wrote it, in backup format " + version + ". Upgrade Weir");
            }
            return new DataInputStream(new BufferedInputStream(new GZIPInputStream(file, BUFFER_BYTES), BUFFER_BYTES));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static BackupRefusedException refused(Path path, String cause) {
        return new BackupRefusedException("Cannot restore " + path + ": " + cause + ". Nothing was changed.");
    }
}
