/** What every command that asks a running Weir needs: its address, a fabric and a time. */
@NullMarked
package weir.cli.remote;

import org.jspecify.annotations.NullMarked;
