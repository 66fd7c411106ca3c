package weir.analytics.cables;

/** Where a cable stands in its life. The names are stored, and in camel case they are public. */
public enum CableState {
    /** Nothing is held against it. */
    IN_SERVICE,
    /** It has a fault, and nobody has acted on that. It is in service again as soon as the fault ends. */
    SUSPECT,
    OUT_OF_SERVICE,
    /** It may be in use or not: {@link CableRecord#outOfService} tells. */
    TICKETED,
    /** Under check. The check needs traffic, so its host must be able to run a test. */
    REPAIRED,
    /** The repair did not help. It stays so until someone acts. */
    CHECK_FAILED,
    /** The check has passed: the link and its host may return. */
    VERIFIED,
    /** An operator has put it back. */
    BACK;

    /** Whether someone still has to do something about the cable, or wait for its check. */
    public boolean isOpen() {
        return this != IN_SERVICE && this != VERIFIED && this != BACK;
    }
}
