/** Reads roles, demand, message traces, host maps and cabling plans as spreadsheets save them. A sheet is known by its headings. */
@NullMarked
package weir.formats.sheets;

import org.jspecify.annotations.NullMarked;
