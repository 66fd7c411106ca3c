package weir.store;

/** A backup or restore that was not begun, because of the file or the database that it was given. */
public final class BackupRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BackupRefusedException(String message) {
        super(message);
    }
}
