/**
 * What only whole rounds show of a system: the fill of its AMPs' disks, its live feeds, and the spaces that are gone.
 */
package io.ampwatch.rules.systems;
