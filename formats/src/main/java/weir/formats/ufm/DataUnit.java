package weir.formats.ufm;

import weir.formats.profiles.CounterProfile;

/** What one count of UFM's data counters stands for. NVIDIA's manual and its dashboards disagree. */
public enum DataUnit {
    /** Four bytes, as the port itself counts. */
    WORDS(CounterProfile.UFM),
    BYTES(CounterProfile.UFM.withDataBytes(1));

    @SuppressWarnings("ImmutableEnumChecker") // A profile never changes once it is made.
    final CounterProfile profile;

    DataUnit(CounterProfile profile) {
        this.profile = profile;
    }
}
