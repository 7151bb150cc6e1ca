/** Joins the readings of single AMPs into samples. */
package io.ampwatch.rules.assembly;
