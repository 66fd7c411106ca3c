/** Models of networks and their traffic: one that moves every flit, and a fluid one that feeds the demo. */
@NullMarked
package weir.simulator;

import org.jspecify.annotations.NullMarked;
