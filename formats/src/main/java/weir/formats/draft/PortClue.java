package weir.formats.draft;

/**
 * What there is to say which port some output is of, where the output itself does not.
 *
 * @param path the file's name, with its folder's
 * @param host where the command ran; empty if unknown, like the two that follow
 * @param device after the command's {@code -d}
 * @param label after its {@code -p}: the port's number on the front panel
 * @param pathNamesPort false if the file holds several ports, so that its name can at most give their host
 */
public record PortClue(String path, String host, String device, String label, boolean pathNamesPort) {}
