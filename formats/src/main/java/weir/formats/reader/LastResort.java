package weir.formats.reader;

/** A format so loose that no line gives it away. It looks on while a file is read, and decides at the end. */
public non-sealed interface LastResort extends Format {
    Onlooker watch(Place place);

    /** Follows one file. */
    interface Onlooker {
        /** Sees every line that is not blank, until it returns false: the file is not of this format. */
        boolean see(String line);

        /**
         * Returns whether the file was taken.
         *
         * @param claimed whether another format has read some of the file
         */
        boolean conclude(boolean claimed);
    }
}
