package weir.analytics.congestion;

/** Why a link is full. Each cause has its own remedy. The names, in camel case, are public and stored. */
public enum RootKind {
    /** Flows meet here while the links beside it have room. */
    COLLIDING_ROUTES,
    /** Oversubscription: the links beside it are about as full. */
    TOO_LITTLE_CAPACITY,
    /** It runs slower than the links beside it. */
    SLOW_LINK,
    /** Incast: a host's own link is full. */
    MANY_SENDERS,
    /** A host withholds credit although its link has room. */
    SLOW_HOST;

    public boolean liesWithAHost() {
        return this == MANY_SENDERS || this == SLOW_HOST;
    }
}
