/**
 * The rules about one table. All are advice, of severity info. Each has a Rule that decides and a Wording that
 * explains.
 */
package io.ampwatch.rules.tables.advice;
