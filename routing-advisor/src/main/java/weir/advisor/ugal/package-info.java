/**
 * Finds UGAL's best threshold and TPR's best table of nine by flit-level simulation. Short runs screen many settings,
 * long runs decide among a few, and what is reported is measured on seeds that neither saw.
 */
@NullMarked
package weir.advisor.ugal;

import org.jspecify.annotations.NullMarked;
