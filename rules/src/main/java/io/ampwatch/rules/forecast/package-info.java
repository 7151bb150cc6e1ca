/** Predicts when a space reaches its limit, and learns which climbs are routine. docs/forecast.md has the method. */
package io.ampwatch.rules.forecast;
