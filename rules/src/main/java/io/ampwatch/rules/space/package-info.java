/**
 * The rules about one space, which is a database's or user's perm, spool or temp. Each has a Rule that decides and a
 * Wording that explains.
 */
package io.ampwatch.rules.space;
