/** Where an option's value comes from: a flag, else the environment, else the settings file. */
@NullMarked
package weir.cli.settings;

import org.jspecify.annotations.NullMarked;
