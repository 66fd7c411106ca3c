package weir.store;

/** What a login may do. Each role includes those before it. */
public enum AccessRole {
    /** Reads. */
    VIEWER,
    /** Also changes things, and starts work such as advice and simulations. */
    OPERATOR,
    /** Also manages tokens, reads the audit log and deletes fabrics. */
    ADMIN;

    public boolean includes(AccessRole other) {
        return compareTo(other) >= 0;
    }
}
