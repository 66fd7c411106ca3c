/** The life of each cable, from suspicion through repair to its return. {@link weir.analytics.cables.CableBook} keeps it. */
@NullMarked
package weir.analytics.cables;

import org.jspecify.annotations.NullMarked;
